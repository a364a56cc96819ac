#include "record/cxx/recorder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/cache_warnings.h"
#include "parsers/cxx/sources.h"
#include "perfkit/base/atomic_file.h"
#include "record/cxx/traces.h"

namespace perfkit::cxx {
namespace {

namespace fs = std::filesystem;

// make reads this before the user's makefiles, and then tells each recipe its rule. It takes itself
// out of the two lists that they could find it in. The kernel refuses a variable of over 128 KiB.
constexpr std::string_view kMakefile = R"(
override export PERFKIT_RULE = $@ $(wordlist 1,300,$^) | $(wordlist 1,100,$|)
$(MAKEFILE_LIST): ;
MAKEFILES := $(filter-out $(MAKEFILE_LIST),$(MAKEFILES))
MAKEFILE_LIST :=
)";

// The first line of `--version`, from the compiler that compiled most files. Empty if it gives
// none.
std::string ToolchainOf(const std::vector<Note>& notes, const Environment& environment,
                        const Monitor& monitor) {
  std::map<std::string, std::vector<const Note*>> by_program;
  for (const Note& note : notes) {
    if (!note.call || note.call->sources.empty()) continue;
    const auto named = std::ranges::find_if(note.arguments, [&](const std::string& word) {
      return fs::path(word).filename() ==
             fs::path(note.call->settings.at(kProgramSetting)).filename();
    });
    if (named != note.arguments.end()) by_program[*named].push_back(&note);
  }
  if (by_program.empty()) return "";
  const auto& [program, calls] = *std::ranges::max_element(
      by_program, {}, [](const auto& each) { return each.second.size(); });
  const std::string printed =
      CaptureOutput({{program, "--version"}, environment, calls.front()->directory},
                    {.timeout = std::chrono::seconds(10), .monitor = monitor.Silent()})
          .value_or("");
  return printed.substr(0, printed.find('\n'));
}

}  // namespace

absl::StatusOr<Recorder> Recorder::Prepare(const fs::path& home, bool items, Invocation& build) {
  Recorder recorder;
  recorder.home_ = home;
  recorder.items_ = items;
  recorder.users_environment_ = build.environment;
  RETURN_IF_ERROR(CreateFolders(home / "notes"));
  RETURN_IF_ERROR(WriteFile(home / "watcher.so", WatcherLibrary()));
  RETURN_IF_ERROR(WriteFile(home / "rules.mk", kMakefile));
  // The loader, clang or make has no way to quote these, so the folder gets another name.
  std::string path = home;
  if (path.find_first_of(" \t\n:;$%*?[(\\") != std::string::npos) {
    ASSIGN_OR_RETURN(recorder.open_home_, Descriptor::Open(home, O_PATH));
    path = Cat("/proc/", getpid(), "/fd/", recorder.open_home_.get());
  }

  Environment& environment = build.environment;
  const auto users = [&](const char* name) {
    return std::string(environment.Get(name).value_or(""));
  };
  environment.Set("PERFKIT_USERS_PRELOAD", users("LD_PRELOAD"));
  environment.Set("LD_PRELOAD", Trimmed(Cat(users("LD_PRELOAD"), " ", path, "/watcher.so")));
  environment.Set("PERFKIT_NOTES", Cat(path, "/notes"));
  environment.Set("PERFKIT_ITEMS", items ? "yes" : "");
  // For a program with a __asan_default_options of its own, which hides the watcher's.
  environment.Prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
  return recorder;
}

absl::Status Recorder::Collect() {
  if (!Exists(home_)) return absl::OkStatus();
  ASSIGN_OR_RETURN(notes_, ReadNotes(home_ / "notes"));
  GatherTraces(notes_);
  return absl::OkStatus();
}

bool Recorder::saw_compiler() const {
  return std::ranges::any_of(notes_, [](const Note& note) { return note.call.has_value(); });
}

absl::Status Recorder::AddSteps(const fs::path& folder, const Monitor& monitor,
                                RecordedBuild& build, Recording& recording) const {
  const Note& first = notes_.front();
  build.tool = "the command";
  if (first.is_ninjas()) build.tool = "ninja";
  if (first.is_makes()) build.tool = "make";
  build.jobs = JobsOf(notes_, build.processors);
  build.toolchain = ToolchainOf(notes_, users_environment_, monitor);
  ASSIGN_OR_RETURN(NotedTasks noted, TasksOf(notes_, build.start_time, monitor));
  RETURN_IF_ERROR(AddTraces(noted, monitor));
  RETURN_IF_ERROR(cxx::AddSteps(std::move(noted.tasks), build));
  if (std::ranges::all_of(build.steps, &RecordedStep::is_fresh)) build.steps.clear();
  RETURN_IF_ERROR(ScanSources(build, monitor));
  ASSIGN_OR_RETURN(const std::vector<fs::path> traces, KeepTraces(folder, items_, build));
  Append(recording.profiles, traces);
  if (recording.outcome.succeeded()) Append(recording.diagnostics, noted.diagnostics);
  Append(recording.diagnostics, CachedFilesWarning(build));
  return absl::OkStatus();
}

}  // namespace perfkit::cxx
