#include <algorithm>
#include <set>

#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/process/process.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

fs::path RealPath(const fs::path& path) { return AbsolutePath(path).value_or(path); }

// The number in "<stem>-19".
std::optional<uint32_t> VersionSuffix(std::string_view text, std::string_view stem) {
  if (!text.starts_with(stem) || !text.substr(stem.size()).starts_with('-')) return std::nullopt;
  return ParseNumber<uint32_t>(text.substr(stem.size() + 1));
}

// The first number with dots after `label`.
std::string VersionAfter(std::string_view text, std::string_view label) {
  const size_t at = text.find(label);
  if (at == std::string_view::npos) return "";
  text.remove_prefix(std::min(text.find_first_of("0123456789", at + label.size()), text.size()));
  return std::string(text.substr(0, text.find_first_not_of("0123456789.")));
}

uint32_t MajorOf(std::string_view version) {
  return ParseNumber<uint32_t>(version.substr(0, version.find('.'))).value_or(0);
}

// The entries of `folder` that `accept` takes by name, sorted. It need not exist.
template <typename Accept>
std::vector<fs::path> EntriesOf(const fs::path& folder, const Accept& accept) {
  std::vector<fs::path> found;
  for (const std::string& name : NamesIn(folder).value_or(std::vector<std::string>())) {
    if (accept(name)) found.push_back(folder / name);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

uint32_t MajorVersionOf(const InstalledTool& tool) { return MajorOf(tool.version); }

absl::StatusOr<std::string> ToolFinder::Capture(std::vector<std::string> arguments,
                                                const fs::path& input) const {
  ProcessOptions options{.capture_bytes = size_t{4} << 30, .monitor = monitor_};
  if (!input.empty()) options.in = {ProcessInput::Kind::kFile, input};
  return CaptureOutput({std::move(arguments), environment_, directory_}, std::move(options));
}

absl::StatusOr<std::string> ToolFinder::Ask(std::vector<std::string> arguments) const {
  constexpr size_t kLongestAnswer = size_t{64} << 10;
  const Invocation invocation{.arguments = std::move(arguments),
                              .environment = environment_,
                              .working_directory = directory_};
  ASSIGN_OR_RETURN(const ProcessOutcome outcome,
                   RunProcess(invocation, {.tail_bytes = kLongestAnswer,
                                           .timeout = std::chrono::minutes(5),
                                           .monitor = monitor_}));
  RETURN_IF_ERROR(CheckOutcome(outcome, ShellForm(invocation.arguments)));
  return outcome.tail;
}

std::vector<fs::path> ToolFinder::Search(std::string_view name,
                                         std::vector<fs::path> folders) const {
  const std::string_view path = environment_.Get("PATH").value_or("/usr/bin:/bin");
  for (const absl::string_view folder : absl::StrSplit(ToAbsl(path), ':', absl::SkipEmpty())) {
    folders.push_back(directory_ / ToStd(folder));
  }
  const auto is_named_so = [&](std::string_view file) {
    return file == name || VersionSuffix(file, name);
  };
  std::vector<fs::path> found;
  std::set<fs::path> seen;
  for (const fs::path& folder : folders) {
    if (!seen.insert(RealPath(folder)).second) continue;
    for (const fs::path& file : EntriesOf(folder, is_named_so)) {
      if (IsProgram(file) && seen.insert(RealPath(file)).second) found.push_back(file);
    }
  }
  return found;
}

std::vector<fs::path> ToolFinder::FoldersOf(const InstalledTool& compiler) const {
  if (compiler.name != kRustc) return {RealPath(compiler.path).parent_path()};
  const absl::StatusOr<std::string> libraries = Ask({compiler.path, "--print", "target-libdir"});
  if (!libraries.ok()) return {};
  return {fs::path(Trimmed(*libraries)).parent_path() / "bin"};
}

absl::StatusOr<InstalledTool> ToolFinder::Probe(std::string_view name,
                                                std::string_view program) const {
  InstalledTool tool{.name = std::string(name)};
  ASSIGN_OR_RETURN(tool.path, FindProgram(program, environment_, directory_));
  // Older versions of llvm-profdata know --version only after a subcommand.
  ASSIGN_OR_RETURN(const std::string answer, name == kProfdata
                                                 ? Ask({tool.path, "merge", "--version"})
                                             : name == kRustc ? Ask({tool.path, "-vV"})
                                                              : Ask({tool.path, "--version"}));
  if (name == kGcc || name == kGcovTool || name == kGcovDump) {
    if (answer.find("Free Software Foundation") == std::string::npos)
      return FailedPrecondition(tool.path, " is no part of GCC");
    tool.version = VersionAfter(answer, ") ");  // "cc (Debian 12.2.0-14) 12.2.0"
    return tool;
  }
  const std::string llvm = VersionAfter(answer, name == kClang ? "clang version" : "LLVM version");
  tool.version = name == kRustc || llvm.empty() ? VersionAfter(answer, name) : llvm;
  SetLlvmVersion(tool, MajorOf(llvm));
  return tool;
}

absl::StatusOr<InstalledTool> ToolFinder::ProbeCompiler(std::string_view program) const {
  const bool looks_like_rustc =
      fs::path(program).filename().native().find(kRustc) != std::string::npos;
  ASSIGN_OR_RETURN(InstalledTool tool, Probe(looks_like_rustc ? kRustc : kClang, program));
  if (tool.llvm == 0) {
    return FailedPrecondition(tool.path,
                              " is neither clang nor rustc, so it reads no LLVM profile; a recipe "
                              "for GCC has preset = \"gcc\"");
  }
  return tool;
}

// Starting a program that loads LLVM takes as long as folding a hundred megabytes does, so the
// version is taken from a path like /usr/lib/llvm-19/bin/NAME where there is one.
absl::StatusOr<InstalledTool> ToolFinder::Identify(std::string_view name,
                                                   std::string_view program) const {
  InstalledTool tool{.name = std::string(name)};
  ASSIGN_OR_RETURN(tool.path, FindProgram(program, environment_, directory_));
  const fs::path prefix = RealPath(tool.path).parent_path().parent_path();
  if (const auto llvm = VersionSuffix(prefix.filename().native(), "llvm")) {
    SetLlvmVersion(tool, *llvm);
    return tool;
  }
  absl::StatusOr<InstalledTool> probed = Probe(name, program);
  // A wrapper that does not tell its version may still merge.
  return absl::IsFailedPrecondition(probed.status()) ? tool : probed;
}

absl::StatusOr<std::vector<InstalledTool>> ToolFinder::IdentifyAll(
    std::string_view name, std::vector<fs::path> folders) const {
  std::vector<InstalledTool> tools;
  for (const fs::path& path : Search(name, std::move(folders))) {
    if (absl::StatusOr<InstalledTool> tool = Identify(name, path.native()); tool.ok()) {
      tools.push_back(*std::move(tool));
    } else if (absl::IsResourceExhausted(tool.status())) {
      return tool.status();
    }
  }
  return tools;
}

absl::Status ToolFinder::CheckRuntime(const InstalledTool& tool) const {
  const auto missing = [&](std::string_view remedy) {
    return FailedPrecondition(tool.path, " lacks the runtime library for instrumented programs; ",
                              remedy);
  };
  if (tool.name == kClang) {
    ASSIGN_OR_RETURN(const std::string plan,
                     Ask({tool.path, "-###", "-fprofile-generate", "-x", "c", "/dev/null"}));
    for (const absl::string_view word : absl::StrSplit(plan, '"')) {
      if (word.find("clang_rt.profile") != absl::string_view::npos && !Exists(ToStd(word))) {
        return missing(Cat("to get it: apt install libclang-rt-", tool.llvm, "-dev"));
      }
    }
  } else if (tool.name == kRustc) {
    ASSIGN_OR_RETURN(const std::string folder, Ask({tool.path, "--print", "target-libdir"}));
    const auto is_runtime = [](std::string_view file) {
      return file.starts_with("libprofiler_builtins");
    };
    if (IsFolder(Trimmed(folder)) && EntriesOf(Trimmed(folder), is_runtime).empty()) {
      return missing("use a toolchain from rustup, or one built with profiler = true");
    }
  } else if (tool.name == kBolt) {
    const fs::path prefix = RealPath(tool.path).parent_path().parent_path();
    if (VersionSuffix(prefix.filename().native(), "llvm") &&
        !Exists(prefix / "lib/libbolt_rt_instr.a")) {
      return missing(Cat("to get it: apt install libbolt-", tool.llvm, "-dev"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<InstalledTool> ToolFinder::ChooseMerger(std::string_view given,
                                                       const MergerNeeds& needs) const {
  if (!given.empty()) {
    ASSIGN_OR_RETURN(InstalledTool merger, Identify(kProfdata, given));
    if (const std::string misfit = Misfit(merger, needs); !misfit.empty()) {
      return FailedPrecondition(misfit, "; to get one that fits: ", HowToGetMerger(needs));
    }
    return merger;
  }

  ASSIGN_OR_RETURN(std::vector<InstalledTool> found,
                   IdentifyAll(kProfdata, needs.compiler ? FoldersOf(*needs.compiler)
                                                         : std::vector<fs::path>()));
  if (!needs.compiler && FittingMergers(found, needs).empty()) {
    ASSIGN_OR_RETURN(
        found, IdentifyAll(kProfdata, FoldersOf({.name = std::string(kRustc), .path = kRustc})));
  }
  RETURN_IF_ERROR(monitor_.Check());
  if (auto fitting = FittingMergers(found, needs); !fitting.empty()) return fitting.front();
  std::string reasons;
  for (const InstalledTool& merger : found) {
    reasons += Cat("\n  ", merger.llvm == 0 ? Cat(merger.path, " does not tell its version")
                                            : Misfit(merger, needs));
  }
  return NotFound("found no llvm-profdata that fits; to get one: ", HowToGetMerger(needs), reasons);
}

absl::StatusOr<InstalledTool> ToolFinder::ChooseGccs(std::string_view name, uint32_t major,
                                                     std::string_view given) const {
  if (!given.empty()) return Probe(name, given);
  for (const fs::path& path : Search(name)) {
    absl::StatusOr<InstalledTool> tool = Probe(name, path.native());
    if (tool.ok() && MajorVersionOf(*tool) == major) return tool;
  }
  RETURN_IF_ERROR(monitor_.Check());
  return NotFound("found no ", name, " of GCC ", major, "; to get it: apt install gcc-", major);
}

absl::StatusOr<InstalledTool> ToolFinder::ChooseNewest(std::string_view name,
                                                       std::string_view given) const {
  InstalledTool tool;
  if (given.empty()) {
    ASSIGN_OR_RETURN(const std::vector<InstalledTool> found, IdentifyAll(name));
    RETURN_IF_ERROR(monitor_.Check());
    if (found.empty()) return NotFound("found no ", name, "; to get it: ", HowToGet(name));
    tool = std::ranges::max(found, {}, &InstalledTool::llvm);
  } else {
    ASSIGN_OR_RETURN(tool, Identify(name, given));
  }
  tool.path = RealPath(tool.path);
  return tool;
}

}  // namespace perfkit::pgo
