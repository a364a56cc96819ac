#include "valgrind/judge.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "analysis/costs/events.h"
#include "base/containers.h"
#include "base/status.h"
#include "perfkit/parsers/callgrind.h"
#include "valgrind/coverage.h"
#include "valgrind/failure.h"
#include "valgrind/processes.h"
#include "valgrind/tool.h"

namespace perfkit::valgrind {
namespace {

namespace fs = std::filesystem;

// The logs that have something to say, in the order of their processes.
std::string LogsForPeople(const Processes& processes) {
  constexpr size_t kEnoughLines = 40;
  std::vector<std::string> lines;
  std::string_view advice;
  for (const auto& [pid, process] : processes) {
    for (const Log& log : process.logs) {
      if (advice.empty()) advice = log.advice();
      if (lines.size() >= kEnoughLines) continue;
      for (const std::string& remark : log.remarks())
        lines.push_back(Cat("==", pid, "== ", remark));
    }
  }
  if (lines.empty()) return "";
  if (!advice.empty()) lines.emplace_back(advice);
  return Cat("\nValgrind's log:\n", absl::StrJoin(lines, "\n"));
}

bool IsValgrindsFailure(const ProcessOutcome& outcome, const Processes& processes) {
  if (outcome.timed_out || !outcome.exit_code) return false;
  const auto root = processes.find(outcome.pid);
  if (root == processes.end()) return true;
  const bool has_complained = std::ranges::any_of(root->second.logs, &Log::has_complaint) ||
                              outcome.tail.find("valgrind: ") != std::string::npos;
  return has_complained && !root->second.has_last_file;
}

absl::Status ExplainFailure(const ProcessOutcome& outcome, const Processes& processes) {
  const bool is_valgrinds = IsValgrindsFailure(outcome, processes);
  absl::Status status =
      CheckOutcome(outcome, is_valgrinds ? "Valgrind failed: it" : "the benchmark");
  if (outcome.timed_out) return Failed(status, FailureKind::kTimedOut);
  status = Reworded(status, Prose(status, LogsForPeople(processes)));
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
  // Read the files one by one, to get the error of the one that is damaged.
  for (const CostInput& input : inputs) {
    const absl::Status status = ReadCallgrind({input}, options).status();
    if (absl::IsDataLoss(status)) return Failed(Unrecoverable(status), FailureKind::kCutOff);
    RETURN_IF_ERROR(status);
  }
  return profile;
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

}  // namespace

absl::StatusOr<CostProfile> JudgeRun(const ValgrindBenchmark& benchmark,
                                     const ProcessOutcome& outcome, const FileKeeper& files,
                                     const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Processes processes, FindProcesses(files.output()));
  if (!outcome.succeeded()) return ExplainFailure(outcome, processes);
  const auto root = processes.find(outcome.pid);
  if (root == processes.end() || root->second.profiles.empty())
    return NoLastProfile(files.output());
  if (benchmark.tool == ValgrindTool::kTracegrind) return CostProfile();

  ASSIGN_OR_RETURN(CostProfile profile, ReadProfiles(processes, options));
  const Coverage coverage(benchmark, processes, profile, outcome.pid);
  if (!coverage.IsFinished(outcome.pid)) return NoLastProfile(files.output());
  if (costs::IsAllZero(profile.totals)) return AllZero(benchmark);
  Append(profile.diagnostics, coverage.Findings(files.unwatched()));
  return profile;
}

}  // namespace perfkit::valgrind
