#include "perfkit/valgrind/command.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "valgrind/tool.h"
#include "valgrind/variables.h"

namespace perfkit {
namespace valgrind {
namespace {

using Words = std::vector<std::string>;

bool IsCodSpeed(const ValgrindBenchmark& benchmark) {
  return benchmark.preset == ValgrindPreset::kCodSpeed;
}

absl::StatusOr<Words> BenchmarkWords(const ValgrindBenchmark& benchmark) {
  const std::string text = absl::StrReplaceAll(
      ToAbsl(Trimmed(WithoutByteOrderMark(benchmark.shell_text))), {{"\r\n", "\n"}});
  if (text.empty() == benchmark.arguments.empty()) {
    return InvalidArgument(text.empty() ? "there is no command to run"
                                        : "give a command or shell text, not both");
  }
  if (text.empty()) {
    Words words = benchmark.arguments;
    if (words.front().starts_with('-')) {
      return InvalidArgument("Valgrind would take the program '", words.front(),
                             "' for a flag; write its path, such as ./", words.front());
    }
    if (IsCodSpeed(benchmark) && words.size() > 1 && words[0] == "cargo" &&
        words[1] == "codspeed") {
      words.erase(words.begin());
      words.front() = "cargo-codspeed";
    }
    return words;
  }
  if (!IsCodSpeed(benchmark)) return Words{"bash", "-e", "-o", "pipefail", "-c", text};
  return Words{"bash", "-c", absl::StrReplaceAll(text, {{"cargo codspeed", "cargo-codspeed"}})};
}

absl::Status CheckAbilities(const ValgrindBenchmark& benchmark, const ValgrindHost& host) {
  if (!host.has_tool) {
    return FailedPrecondition(host.version, " has no ", ToolName(benchmark.tool),
                              benchmark.tool == ValgrindTool::kTracegrind
                                  ? ", which only CodSpeed's build of Valgrind has; use callgrind"
                                  : "; install all of Valgrind");
  }
  if (CountsOnlyRegions(benchmark) && !host.can_start_late) {
    return FailedPrecondition("the ", ToolName(benchmark.tool), " of ", host.version,
                              " cannot count marked regions; use callgrind, or a newer Valgrind");
  }
  return absl::OkStatus();
}

Words SharedFlags(const ValgrindBenchmark& benchmark) {
  Words flags = {"-q", "--trace-children=yes"};
  if (benchmark.simulate_caches) {
    Append(flags,
           Words{"--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"});
  } else {
    flags.emplace_back("--cache-sim=no");
  }
  const bool is_cachegrind = benchmark.tool == ValgrindTool::kCachegrind;
  if (CountsOnlyRegions(benchmark)) {
    flags.emplace_back(is_cachegrind ? "--instr-at-start=no" : "--instr-atstart=no");
  }
  Words skipped = benchmark.skipped_children;
  if (IsCodSpeed(benchmark)) {
    if (!is_cachegrind) flags.emplace_back("--collect-systime=nsec");
    flags.emplace_back("--read-inline-info=yes");
    skipped.insert(skipped.begin(), "*esbuild");
  }
  // A comma would end the pattern, and "?" matches one too.
  for (std::string& pattern : skipped) std::ranges::replace(pattern, ',', '?');
  if (!skipped.empty()) flags.push_back("--trace-children-skip=" + absl::StrJoin(skipped, ","));
  flags.push_back(Cat("--tool=", ToolName(benchmark.tool)));
  return flags;
}

void AddRepeatableFlags(const ValgrindBenchmark& benchmark, Words& flags) {
  // The first shuts out .valgrindrc, and the second leaves no pipes behind after SIGKILL.
  Append(flags, Words{"--command-line-only=yes", "--vgdb=no"});
  if (benchmark.tool != ValgrindTool::kCallgrind) return;
  // A new process inherits the counts and a new program loses them, so dump them before either.
  for (const char* function : {"execve", "execveat", "fexecve", "fork", "_Fork", "vfork", "clone",
                               "clone3", "posix_spawn@*", "posix_spawnp@*"}) {
    flags.push_back(Cat("--dump-before=", function));
  }
}

void AddCodSpeedFlags(const ValgrindBenchmark& benchmark, const ValgrindHost& host,
                      ValgrindCommand& command) {
  if (benchmark.tool != ValgrindTool::kCallgrind) return;
  Append(command.flags, Words{"--compress-strings=no", "--combine-dumps=yes", "--dump-line=no"});
  if (host.can_skip_objects) {
    for (const auto& path : host.interpreter_objects)
      command.flags.push_back(Cat("--obj-skip=", path));
  } else if (!host.interpreter_objects.empty()) {
    command.diagnostics.push_back(
        Diagnose("no_obj_skip", host.version,
                 " has no --obj-skip, so the functions of Python and node "
                 "are listed too; the totals are the same"));
  }
}

// "-v" undoes "-q", which would keep it out of the logs why a process ended.
Words OutputFlags(ValgrindTool tool, const std::filesystem::path& folder) {
  const std::string prefix = absl::StrReplaceAll((folder / "").native(), {{"%", "%%"}});
  return {Cat("--", ToolName(tool), "-out-file=", prefix,
              tool == ValgrindTool::kTracegrind ? "%p.tgtrace" : "%p.out"),
          Cat("--log-file=", prefix, "valgrind.%p.log"), "-v"};
}

absl::StatusOr<Words> ExtraFlags(const ValgrindBenchmark& benchmark) {
  Words flags;
  if (IsCodSpeed(benchmark)) {
    flags = absl::StrSplit(ToAbsl(benchmark.environment.Get("VALGRIND_FLAGS").value_or("")),
                           absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  }
  Append(flags, benchmark.extra_flags);
  // Quiet flags would empty the logs, which are needed to judge the run.
  std::erase_if(flags, [](const std::string& flag) { return flag == "-q" || flag == "--quiet"; });
  for (const std::string& flag : flags) {
    if (!flag.starts_with('-')) {
      return InvalidArgument("'", flag,
                             "' is not a flag for Valgrind; those look like --name=value");
    }
    if (flag.starts_with("--tool=") || flag.find("grind-out-file=") != std::string::npos) {
      return InvalidArgument("'", flag, "' cannot be an extra flag, since perfkit sets that one");
    }
  }
  return flags;
}

}  // namespace
}  // namespace valgrind

absl::StatusOr<ValgrindCommand> BuildValgrindCommand(const ValgrindBenchmark& benchmark,
                                                     const ValgrindHost& host,
                                                     const std::filesystem::path& output_folder) {
  // A child that has changed its folder would fail to write, and Valgrind would not say so.
  if (!output_folder.is_absolute()) return InvalidArgument("the output folder must be absolute");
  ValgrindCommand command{.flags = valgrind::SharedFlags(benchmark)};
  ASSIGN_OR_RETURN(command.benchmark, valgrind::BenchmarkWords(benchmark));
  ASSIGN_OR_RETURN(const valgrind::Words extra_flags, valgrind::ExtraFlags(benchmark));
  RETURN_IF_ERROR(valgrind::CheckAbilities(benchmark, host));

  Invocation& invocation = command.invocation;
  invocation.working_directory = host.working_directory;
  if (valgrind::IsCodSpeed(benchmark)) {
    valgrind::AddCodSpeedFlags(benchmark, host, command);
    invocation.environment = valgrind::CodSpeedEnvironment(benchmark, host, output_folder);
  } else {
    valgrind::AddRepeatableFlags(benchmark, command.flags);
    invocation.environment = valgrind::RepeatableEnvironment(benchmark, host, command.benchmark);
  }

  invocation.arguments = {host.valgrind.native()};
  Append(invocation.arguments, command.flags);
  Append(invocation.arguments, valgrind::OutputFlags(benchmark.tool, output_folder));
  Append(invocation.arguments, extra_flags);
  Append(invocation.arguments, command.benchmark);
  Append(command.flags, extra_flags);
  if (benchmark.instrument) RETURN_IF_ERROR(benchmark.instrument(invocation));
  return command;
}

}  // namespace perfkit
