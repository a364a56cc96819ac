#include "perfkit/cargo/record.h"

#include <algorithm>
#include <random>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "base/threads/parallel.h"
#include "model/diagnostic_codes.h"
#include "parsers/recording_folder.h"
#include "parsers/saved/build_file.h"
#include "perfkit/base/atomic_file.h"
#include "record/cargo/config.h"
#include "record/cargo/shortfalls.h"
#include "record/cargo/steps.h"
#include "record/cargo/wrapper_script.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

bool IsBareRustc(const Invocation& build) {
  return fs::path(build.arguments[0]).filename() == "rustc";
}

// What follows each --config that is meant for cargo itself.
std::vector<std::string> ConfigArguments(const std::vector<std::string>& words) {
  constexpr std::string_view kJoined = "--config=";
  std::vector<std::string> values;
  if (fs::path(words[0]).filename() != "cargo") return values;
  for (size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
    if (words[i - 1] == "--config") values.push_back(words[i]);
    if (words[i].starts_with(kJoined)) values.push_back(words[i].substr(kJoined.size()));
  }
  return values;
}

absl::StatusOr<cargo::Config> ConfigOf(const Invocation& build) {
  if (IsBareRustc(build)) return cargo::Config();
  ASSIGN_OR_RETURN(const fs::path directory, AbsolutePath(fs::path(".") / build.working_directory));
  return cargo::Config::Load(directory, build.environment, ConfigArguments(build.arguments));
}

// The wrapper that cargo would have used, or empty.
std::string UsersWrapper(const Invocation& build, const cargo::Config& config) {
  if (IsBareRustc(build)) return "";
  if (const auto wrapper = build.environment.Get("RUSTC_WRAPPER")) return std::string(*wrapper);
  return config.Program({"build", "rustc-wrapper"}).value_or("");
}

absl::StatusOr<size_t> CountProfiles(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(folder, Depth::kRecursive));
  return std::ranges::count(files, fs::path(".mm_profdata"), &fs::path::extension);
}

// Puts the wrapper in `home`, and returns the build that runs through it.
absl::StatusOr<Invocation> Wrapped(Invocation build, const std::string& next_wrapper,
                                   const fs::path& home, const fs::path& staging, bool items) {
  const bool is_bare = IsBareRustc(build);
  RETURN_IF_ERROR(WriteFile(home / "settings",
                            Cat("staging=", ShellWord(staging.native()), "\nitems=",
                                items ? "yes" : "", "\nnext_wrapper=", ShellWord(next_wrapper),
                                "\nis_bare_rustc=", is_bare ? "yes" : "", "\n")));
  RETURN_IF_ERROR(CreateFolders(home / "calls"));
  RETURN_IF_ERROR(WriteFile(home / "stopwatch", StopwatchProgram()));
  RETURN_IF_ERROR(MakeExecutable(home / "stopwatch"));
  const fs::path wrapper = home / "rustc-wrapper";
  RETURN_IF_ERROR(WriteFile(wrapper, cargo::WrapperScript()));
  RETURN_IF_ERROR(MakeExecutable(wrapper));

  Environment& environment = build.environment;
  environment.Remove("CARGO_CRATE_NAME");  // The wrapper tells compilations from probes by it.
  if (is_bare) {
    build.arguments.insert(build.arguments.begin(), wrapper);
  } else if (!next_wrapper.empty() || environment.Get("RUSTC_WRAPPER")) {
    environment.Set("RUSTC_WRAPPER", wrapper.native());  // This one overrides all the others.
  } else {
    // Some build scripts run again whenever RUSTC_WRAPPER changes, and none watches this.
    environment.Set("CARGO_BUILD_RUSTC_WRAPPER", wrapper.native());
  }
  return build;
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

absl::StatusOr<fs::path> Save(const RecordedBuild& build, const fs::path& folder) {
  const fs::path path = folder / Cat(kBuildFilePrefix, build.run_id, ".json");
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path));
  RETURN_IF_ERROR(saved::WriteBuild(build, *file));
  RETURN_IF_ERROR(file->Commit());
  return path;
}

RecordedBuild BuildWithoutSteps(const Invocation& build, absl::Time start,
                                const ProcessOutcome& outcome) {
  return {.run_id = RunId(start),
          .tool = "cargo",
          .command = build.arguments,
          .start_time = static_cast<uint64_t>(absl::ToUnixNanos(start)),
          .wall_time = static_cast<uint64_t>(outcome.wall_time.count()),
          .cpu_time = static_cast<uint64_t>((outcome.user_time + outcome.system_time).count()),
          .processors = ThreadCount(0)};
}

Diagnostic MixedWithEarlier(const fs::path& folder, size_t count) {
  return Diagnose("earlier_profiles", folder, " already held ", Counted(count, "profile"),
                  "; `explain` takes the latest recording and `summarize` adds them all up, while "
                  "`diff` and `aggregate` take recordings of the same crates as repeated runs");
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
    return InvalidArgument("rustc cannot record into ", folder, ", whose path is not UTF-8");
  }
  ASSIGN_OR_RETURN(const cargo::Config config, ConfigOf(build));
  const std::string next_wrapper = UsersWrapper(build, config);
  RETURN_IF_ERROR(CreateIgnoredFolder(folder));
  RETURN_IF_ERROR(MarkAsUnfinished(folder));

  // Not in /tmp, from which many systems run nothing.
  ASSIGN_OR_RETURN(const TemporaryFolder home, TemporaryFolder::CreateIn(folder));
  // Beside `home`, which goes however this call ends.
  const fs::path staging = Cat(home.path(), "-profiles");
  ASSIGN_OR_RETURN(const Invocation wrapped,
                   Wrapped(build, next_wrapper, home.path(), staging, options.items));
  RETURN_IF_ERROR(CreateFolders(staging));
  cargo::ProgramWatch watch;
  const absl::Time start = absl::Now();
  absl::StatusOr<ProcessOutcome> outcome = RunProcess(wrapped, watch.AddedTo(options.process));
  std::vector<cargo::MovedProfile> profiles;
  if (Exists(staging)) {  // A build that was cancelled keeps its profiles too.
    ASSIGN_OR_RETURN(profiles, cargo::MoveStagedProfiles(staging, folder, !next_wrapper.empty()));
  }
  Recording recording;
  for (const cargo::MovedProfile& profile : profiles) recording.profiles.push_back(profile.path);
  ASSIGN_OR_RETURN(recording.outcome, std::move(outcome));
  if (!Exists(home.path())) {
    recording.diagnostics.push_back(Diagnose("folder_removed", "the command removed ",
                                             options.folder, "; clean before recording"));
    return recording;
  }

  ASSIGN_OR_RETURN(const std::vector<cargo::Call> calls,
                   cargo::ReadCalls(home.path() / "calls", profiles, !next_wrapper.empty(),
                                    options.process.monitor));
  RecordedBuild recorded = BuildWithoutSteps(build, start, recording.outcome);
  recorded.jobs = cargo::JobsOf(calls, config, recorded.processors);
  cargo::AddSteps(calls, watch, folder, recorded);
  if (!recorded.steps.empty()) {
    recording.run_id = recorded.run_id;
    ASSIGN_OR_RETURN(recording.build_file, Save(recorded, folder));
  }

  // Another recording may have succeeded meanwhile, and removed the mark.
  RETURN_IF_ERROR(recording.outcome.succeeded() ? RemoveAll(folder / kUnfinishedBuildName)
                                                : MarkAsUnfinished(folder));
  if (recording.outcome.succeeded()) {
    recording.diagnostics = cargo::Shortfalls(
        build.arguments, calls,
        {.was_probed = Exists(home.path() / "probed"), .has_users_wrapper = !next_wrapper.empty()});
  }
  // Counted now, since another recording may have ended meanwhile.
  ASSIGN_OR_RETURN(const size_t total, CountProfiles(folder));
  if (const size_t added = recording.profiles.size(); added > 0 && total > added) {
    recording.diagnostics.push_back(MixedWithEarlier(options.folder, total - added));
  }
  return recording;
}

}  // namespace perfkit
