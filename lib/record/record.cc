#include "perfkit/cargo/record.h"

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "absl/time/clock.h"
#include "base/io/files.h"
#include "base/machine.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "base/threads/parallel.h"
#include "model/diagnostic_codes.h"
#include "parsers/recording_folder.h"
#include "perfkit/base/atomic_file.h"
#include "record/cargo/recorder.h"
#include "record/cxx/recorder.h"
#include "record/recording_files.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// For the C and C++ of a command that runs cargo too, since one set is of one compiler.
constexpr const char* kCxxFolder = "c-and-c++";

absl::StatusOr<size_t> CountProfiles(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(folder, Depth::kRecursive));
  return std::ranges::count_if(files, [](const fs::path& file) {
    const std::string name = file.filename();
    const bool is_trace = name.ends_with(".json") && !name.starts_with(kBuildFilePrefix) &&
                          !name.starts_with(kScanFilePrefix);
    return is_trace || file.extension() == ".mm_profdata" || file.extension() == ".time-trace";
  });
}

// A build script without `rerun-if-changed` runs again when any file of its package changes, unless
// git ignores that file.
absl::Status CreateIgnoredFolder(const fs::path& folder) {
  if (Exists(folder)) return CreateFolders(folder);
  RETURN_IF_ERROR(CreateFolders(folder));
  return WriteFile(folder / ".gitignore", "*\n");
}

// Does nothing while there is no such folder.
absl::Status MarkAsUnfinished(const fs::path& folder) {
  if (!IsFolder(folder)) return absl::OkStatus();
  return WriteFile(folder / kUnfinishedBuildName, "");
}

// Sorts by time, and differs even between containers that start a build in the same second.
std::string RunId(absl::Time start) {
  return Cat(absl::FormatTime("%Y%m%dT%H%M%SZ", start, absl::UTCTimeZone()), "-",
             absl::Hex(std::random_device()(), absl::kZeroPad8));
}

RecordedBuild BuildWithoutSteps(const Invocation& build, absl::Time start,
                                const ProcessOutcome& outcome) {
  return {.run_id = RunId(start),
          .command = build.arguments,
          .start_time = static_cast<uint64_t>(absl::ToUnixNanos(start)),
          .wall_time = static_cast<uint64_t>(outcome.wall_time.count()),
          .cpu_time = static_cast<uint64_t>((outcome.user_time + outcome.system_time).count()),
          .processors = ThreadCount(0),
          .machine = MachineName()};
}

Diagnostic MixedWithEarlier(const fs::path& folder, size_t count) {
  return Diagnose("earlier_profiles", folder, " already held ", Counted(count, "profile"),
                  "; `explain` takes the latest recording and `summarize` adds them all up, while "
                  "`diff` and `aggregate` take recordings of the same crates as repeated runs");
}

template <typename Recorder>
absl::Status Keep(const Recorder& recorder, RecordedBuild build, const fs::path& folder,
                  const Monitor& monitor, Recording& recording) {
  RETURN_IF_ERROR(recorder.AddSteps(folder, monitor, build, recording));
  if (build.steps.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(CreateFolders(folder));
  build.folder = folder;
  recording.run_id = build.run_id;
  ASSIGN_OR_RETURN(recording.build_file, SaveBuild(build));
  return absl::OkStatus();
}

absl::Status KeepBuilds(const cargo::Recorder& rust, const std::optional<cxx::Recorder>& cxx,
                        const RecordedBuild& build, const fs::path& folder, const Monitor& monitor,
                        Recording& recording) {
  const bool is_rusts =
      !cxx || !recording.profiles.empty() || (rust.saw_cargo() && !cxx->saw_compiler());
  if (is_rusts && cxx && cxx->saw_compiler()) {
    RETURN_IF_ERROR(Keep(*cxx, build, folder / kCxxFolder, monitor, recording));
    recording.diagnostics.push_back(
        Diagnose("other_compiler",
                 "the command ran cargo too, so its C and C++ are a recording of their own, in ",
                 folder / kCxxFolder));
  }
  if (is_rusts) return Keep(rust, build, folder, monitor, recording);
  if (cxx->saw_commands()) RETURN_IF_ERROR(Keep(*cxx, build, folder, monitor, recording));
  if (!recording.build_file.empty() || !recording.outcome.succeeded()) return absl::OkStatus();
  const std::string program = fs::path(build.command.front()).filename();
  const bool is_build_tool = program.ends_with("make") || program == "ninja" || program == "meson";
  recording.diagnostics.push_back(
      is_build_tool
          ? Diagnose("nothing_rebuilt",
                     "nothing was rebuilt, so nothing was recorded; change a file, or clean to "
                     "record a whole build")
          : Diagnose(
                "wrapper_unused",
                "nothing was recorded: the command did not build with cargo, or set a compiler "
                "wrapper of its own in place of perfkit's, and it compiled no C or C++"));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Recording> RecordBuild(const Invocation& build, const RecordOptions& options) {
  if (build.arguments.empty()) return InvalidArgument("there is no build command to record");
  if (options.folder.empty()) return InvalidArgument("there is no folder to record into");
  ASSIGN_OR_RETURN(const fs::path folder, AbsolutePath(options.folder));
  // Do this before anything can fail, or earlier profiles would be taken for this build's.
  RETURN_IF_ERROR(MarkAsUnfinished(folder));
  RETURN_IF_ERROR(
      FindProgram(build.arguments[0], build.environment, build.working_directory).status());
  if (!IsValidUtf8(folder.native())) {
    return InvalidArgument("a compiler cannot record into ", folder, ", whose path is not UTF-8");
  }
  ASSIGN_OR_RETURN(cargo::Recorder rust, cargo::Recorder::For(build));
  RETURN_IF_ERROR(CreateIgnoredFolder(folder));
  RETURN_IF_ERROR(MarkAsUnfinished(folder));

  // Not in /tmp, from which many systems run nothing.
  ASSIGN_OR_RETURN(const TemporaryFolder home, TemporaryFolder::CreateIn(folder));
  Invocation watched = build;
  RETURN_IF_ERROR(rust.Prepare(home.path(), options.items, watched));
  std::optional<cxx::Recorder> cxx;
  if (!cargo::IsCargoOrRustc(build)) {
    ASSIGN_OR_RETURN(cxx, cxx::Recorder::Prepare(home.path(), options.items, watched));
  }
  const absl::Time start = absl::Now();
  absl::StatusOr<ProcessOutcome> outcome =
      RunProcess(watched, rust.watch().AddedTo(options.process));
  Recording recording;
  RETURN_IF_ERROR(rust.Collect(folder, recording));
  if (cxx) RETURN_IF_ERROR(cxx->Collect());
  ASSIGN_OR_RETURN(recording.outcome, std::move(outcome));
  if (!Exists(home.path())) {
    recording.diagnostics.push_back(Diagnose("folder_removed", "the command removed ",
                                             options.folder, "; clean before recording"));
    return recording;
  }
  RETURN_IF_ERROR(KeepBuilds(rust, cxx, BuildWithoutSteps(build, start, recording.outcome), folder,
                             options.process.monitor, recording));

  // Another recording may have succeeded meanwhile, and removed the mark.
  RETURN_IF_ERROR(recording.outcome.succeeded() ? RemoveAll(folder / kUnfinishedBuildName)
                                                : MarkAsUnfinished(folder));
  // Counted now, since another recording may have ended meanwhile.
  ASSIGN_OR_RETURN(const size_t total, CountProfiles(folder));
  if (const size_t added = recording.profiles.size(); added > 0 && total > added) {
    recording.diagnostics.push_back(MixedWithEarlier(options.folder, total - added));
  }
  return recording;
}

}  // namespace perfkit
