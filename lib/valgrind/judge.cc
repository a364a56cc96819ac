#include "valgrind/judge.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "analysis/costs/events.h"
#include "base/files.h"
#include "base/status.h"
#include "base/utf8.h"
#include "model/diagnostic_codes.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/parsers/callgrind.h"
#include "valgrind/failure.h"
#include "valgrind/tool.h"
#include "valgrind/workspace.h"

namespace perfkit::valgrind {
namespace {

namespace fs = std::filesystem;

bool Has(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

fs::file_time_type TimeOf(const fs::path& file) {
  std::error_code error;
  return fs::last_write_time(file, error);
}

// Valgrind's files, by the process whose number their names start with.
struct Process {
  std::vector<fs::path> profiles;  // Those that are not empty.
  bool has_last_file = false;      // One of them is not an earlier dump.
  bool has_empty_dump = false;
  // Valgrind empties the last file whenever it starts a program, and again as that ends.
  fs::file_time_type last_file_emptied = fs::file_time_type::min();
};
using Processes = std::map<uint64_t, Process>;

Processes FindProcesses(const fs::path& output, const std::vector<std::string>& names) {
  Processes processes;
  for (const std::string_view name : names) {
    const size_t dot = name.find('.');
    const auto pid = ParseNumber<uint64_t>(name.substr(0, dot));
    if (!pid || !(Has(name, ".out") || name.ends_with(".tgtrace"))) continue;
    Process& process = processes[*pid];
    const bool is_last = name.substr(dot).starts_with(".out") || name.ends_with(".tgtrace");
    std::error_code error;
    if (fs::file_size(output / name, error) != 0) {
      process.profiles.push_back(output / name);
      process.has_last_file |= is_last;
    } else if (is_last) {
      process.last_file_emptied = std::max(process.last_file_emptied, TimeOf(output / name));
    } else {
      process.has_empty_dump = true;
    }
  }
  return processes;
}

// The start of each log is the part that explains. Notices that every run has are left out.
std::string ReadLogs(const fs::path& output, const std::vector<std::string>& names) {
  constexpr size_t kMostLines = 40;
  std::vector<std::string> lines;
  for (const std::string& name : names) {
    if (!name.starts_with("valgrind.") || lines.size() == kMostLines) continue;
    const std::string log = ReadFile(output / name).value_or("");
    for (const absl::string_view piece : absl::StrSplit(log, '\n', absl::SkipWhitespace())) {
      const std::string_view line = ToStd(piece);
      if (Has(line, "L3 cache found") || Has(line, " LL cache: ") || Has(line, "as position"))
        continue;
      if (lines.size() < kMostLines) lines.push_back(ToValidUtf8(line));
    }
  }
  return absl::StrJoin(lines, "\n");
}

absl::Status ExplainFailure(const ProcessOutcome& outcome, const Processes& processes,
                            const std::string& log) {
  const auto root = processes.find(outcome.pid);
  const bool has_complained = Has(log, "algrind: ") || Has(outcome.tail, "valgrind: ");
  const bool is_valgrinds =
      !outcome.timed_out && outcome.exit_code &&
      (processes.empty() ||
       (has_complained && (root == processes.end() || !root->second.has_last_file)));
  absl::Status status =
      CheckOutcome(outcome, is_valgrinds ? "Valgrind failed: it" : "the benchmark");
  if (!log.empty() && !outcome.timed_out) {
    status = Reworded(status, Cat(status.message(), "\nValgrind's log:\n", log));
  }
  if (outcome.timed_out) return Failed(status, FailureKind::kTimedOut);
  if (is_valgrinds) return Failed(status, FailureKind::kValgrindFailed);
  return outcome.signal ? Failed(status, FailureKind::kBenchmarkKilled, *outcome.signal)
                        : Failed(status, FailureKind::kBenchmarkExited, *outcome.exit_code);
}

absl::Status NoLastProfile(const fs::path& output) {
  return Failed(InFile(output.native(),
                       DataLoss("the profile is cut off: Valgrind wrote none for a part of the "
                                "benchmark; the disk may be full, or the program skipped")),
                FailureKind::kCutOff);
}

absl::StatusOr<CostProfile> ReadProfiles(const Processes& processes, const ReadOptions& options) {
  std::vector<CostInput> inputs;
  for (const auto& [pid, process] : processes) {
    inputs.insert(inputs.end(), process.profiles.begin(), process.profiles.end());
  }
  auto profile = ReadCallgrind(inputs, options);
  if (profile.ok() && !profile->is_partial) {
    profile->diagnostics.clear();  // The run knows better which processes did not finish.
    return profile;
  }
  // Read alone, the damaged file gives its own error.
  for (const CostInput& input : inputs) {
    const absl::Status status = ReadCallgrind({input}, options).status();
    if (!absl::IsDataLoss(status)) RETURN_IF_ERROR(status);
    if (status.ok()) continue;
    const std::string_view message = MessageOf(status);
    return Failed(Reworded(status, message.substr(0, message.rfind("; use --recover"))),
                  FailureKind::kCutOff);
  }
  return profile;
}

// Whether the process went on as a skipped program, so that Valgrind did nothing after this part.
bool LeftValgrind(const CostPart& part, const Process& process, bool is_root) {
  if (!callgrind::CanBeLast(part)) return false;
  const fs::file_time_type dumped = TimeOf(part.source);
  // A forked child gets its last file only with its first dump, within one tick of the clock.
  return is_root ? process.last_file_emptied < dumped : process.last_file_emptied <= dumped;
}

// The processes that left no profile of their end, or lost an earlier one.
std::set<uint64_t> Unfinished(const ValgrindBenchmark& benchmark, const Processes& processes,
                              const CostProfile& profile, uint64_t root) {
  std::set<uint64_t> unfinished;
  for (const auto& [pid, process] : processes) {
    if (benchmark.tool == ValgrindTool::kCallgrind || !process.has_last_file)
      unfinished.insert(pid);
  }
  const bool skips = !benchmark.skipped_children.empty();
  for (const CostPart& part : profile.parts) {
    const auto found = processes.find(part.pid.value_or(0));
    if (found == processes.end() || found->second.has_empty_dump) continue;
    const auto& [pid, process] = *found;
    if (part.trigger == "Program termination" ||
        (skips && LeftValgrind(part, process, pid == root))) {
      unfinished.erase(pid);
    }
  }
  return unfinished;
}

absl::Status AllZero(const ValgrindBenchmark& benchmark) {
  return Failed(
      FailedPrecondition(
          "every count is zero: ",
          CountsOnlyRegions(benchmark)
              ? "only marked regions are counted, and the benchmark ran none; mark some with "
                "<perfkit/valgrind/regions.h>, or count the whole process"
              : "an extra flag, such as a --toggle-collect that matches no function, has most "
                "likely turned counting off"),
      FailureKind::kAllZero);
}

void NoteDistortions(const ValgrindBenchmark& benchmark, const ProcessOutcome& outcome,
                     CostProfile& profile) {
  if (CountsOnlyRegions(benchmark)) return;
  const auto closes_region = [](const CostPart& part) {
    return callgrind::RegionClosedBy(part).has_value();
  };
  if (std::ranges::any_of(profile.parts, closes_region)) {
    profile.diagnostics.push_back(
        Diagnose("marks_in_whole_process",
                 "the benchmark marks regions, which resets and stops the counting "
                 "of the whole process; count its regions instead"));
  }
  if (benchmark.tool != ValgrindTool::kCachegrind) return;
  const auto root = std::ranges::find_if(profile.parts, [&](const CostPart& part) {
    return fs::path(part.source).stem() == Cat(outcome.pid);
  });
  // After exec, the file names the new command. Valgrind's versions quote it differently.
  const auto letters = [](const std::string& text) {
    constexpr size_t kEnough = 1000;
    return absl::StrReplaceAll(text, {{" ", ""}, {"\n", ""}, {"\\", ""}}).substr(0, kEnough);
  };
  const bool has_execed = root == profile.parts.end() ||
                          letters(root->command) != letters(absl::StrJoin(benchmark.arguments, ""));
  if (profile.parts.size() > 1 || has_execed) {
    profile.diagnostics.push_back(
        Diagnose("fork_or_exec",
                 "the benchmark may start other programs: Cachegrind loses what a process did "
                 "before exec, and counts twice what it did before fork; Callgrind does neither"));
  }
}

}  // namespace

absl::StatusOr<CostProfile> JudgeRun(const ValgrindBenchmark& benchmark,
                                     const ProcessOutcome& outcome, const fs::path& output,
                                     const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, NamesIn(output));
  const Processes processes = FindProcesses(output, names);
  if (!outcome.succeeded()) return ExplainFailure(outcome, processes, ReadLogs(output, names));
  const auto root = processes.find(outcome.pid);
  if (root == processes.end() || root->second.profiles.empty()) return NoLastProfile(output);
  if (benchmark.tool == ValgrindTool::kTracegrind) return CostProfile();

  ASSIGN_OR_RETURN(CostProfile profile, ReadProfiles(processes, options));
  const std::set<uint64_t> unfinished = Unfinished(benchmark, processes, profile, outcome.pid);
  if (unfinished.contains(outcome.pid)) return NoLastProfile(output);
  if (costs::IsAllZero(profile.totals)) return AllZero(benchmark);
  if (!unfinished.empty()) {
    profile.diagnostics.push_back(
        Diagnose("unfinished_process", "part of ", Counted(unfinished.size(), "child program"),
                 " was not counted: SIGKILL and a full disk do this, and so does outliving the "
                 "benchmark",
                 benchmark.preset == ValgrindPreset::kCodSpeed ? " or being skipped" : ""));
  }
  NoteDistortions(benchmark, outcome, profile);
  return profile;
}

}  // namespace perfkit::valgrind
