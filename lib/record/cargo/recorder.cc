#include "record/cargo/recorder.h"

#include <utility>

#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "perfkit/base/atomic_file.h"
#include "record/cargo/shortfalls.h"
#include "record/cargo/steps.h"
#include "record/cargo/wrapper_script.h"

namespace perfkit::cargo {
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

absl::StatusOr<Config> ConfigOf(const Invocation& build) {
  if (IsBareRustc(build)) return Config();
  ASSIGN_OR_RETURN(const fs::path directory, AbsolutePath(fs::path(".") / build.working_directory));
  return Config::Load(directory, build.environment, ConfigArguments(build.arguments));
}

// The wrapper that cargo would have used, or empty.
std::string UsersWrapper(const Invocation& build, const Config& config) {
  if (IsBareRustc(build)) return "";
  if (const auto wrapper = build.environment.Get("RUSTC_WRAPPER")) return std::string(*wrapper);
  return config.Program({"build", "rustc-wrapper"}).value_or("");
}

}  // namespace

bool IsCargoOrRustc(const Invocation& build) {
  return IsBareRustc(build) || fs::path(build.arguments[0]).filename() == "cargo";
}

absl::StatusOr<Recorder> Recorder::For(const Invocation& build) {
  Recorder recorder;
  ASSIGN_OR_RETURN(recorder.config_, ConfigOf(build));
  recorder.users_wrapper_ = UsersWrapper(build, recorder.config_);
  return recorder;
}

absl::Status Recorder::Prepare(const fs::path& home, bool items, Invocation& build) {
  home_ = home;
  staging_ = Cat(home, "-profiles");  // Beside `home`, which goes however the recording ends.
  const bool is_bare = IsBareRustc(build);
  RETURN_IF_ERROR(WriteFile(home / "settings",
                            Cat("staging=", ShellWord(staging_.native()), "\nitems=",
                                items ? "yes" : "", "\nnext_wrapper=", ShellWord(users_wrapper_),
                                "\nis_bare_rustc=", is_bare ? "yes" : "", "\n")));
  RETURN_IF_ERROR(CreateFolders(home / "calls"));
  RETURN_IF_ERROR(WriteFile(home / "stopwatch", StopwatchProgram()));
  RETURN_IF_ERROR(MakeExecutable(home / "stopwatch"));
  const fs::path wrapper = home / "rustc-wrapper";
  RETURN_IF_ERROR(WriteFile(wrapper, WrapperScript()));
  RETURN_IF_ERROR(MakeExecutable(wrapper));

  Environment& environment = build.environment;
  environment.Remove("CARGO_CRATE_NAME");  // The wrapper tells compilations from probes by it.
  if (is_bare) {
    build.arguments.insert(build.arguments.begin(), wrapper);
  } else if (!users_wrapper_.empty() || environment.Get("RUSTC_WRAPPER")) {
    environment.Set("RUSTC_WRAPPER", wrapper.native());  // This one overrides all the others.
  } else {
    // Some build scripts run again whenever RUSTC_WRAPPER changes, and none watches this.
    environment.Set("CARGO_BUILD_RUSTC_WRAPPER", wrapper.native());
  }
  return CreateFolders(staging_);
}

absl::Status Recorder::Collect(const fs::path& folder, Recording& recording) {
  if (!Exists(staging_)) return absl::OkStatus();
  ASSIGN_OR_RETURN(profiles_, MoveStagedProfiles(staging_, folder, !users_wrapper_.empty()));
  for (const MovedProfile& profile : profiles_) recording.profiles.push_back(profile.path);
  return absl::OkStatus();
}

bool Recorder::saw_cargo() const {
  return !NamesIn(home_ / "calls").value_or(std::vector<std::string>()).empty() ||
         Exists(home_ / "probed");
}

absl::Status Recorder::AddSteps(const fs::path& folder, const Monitor& monitor,
                                RecordedBuild& build, Recording& recording) const {
  const bool has_users_wrapper = !users_wrapper_.empty();
  ASSIGN_OR_RETURN(const std::vector<Call> calls,
                   ReadCalls(home_ / "calls", profiles_, has_users_wrapper, monitor));
  build.tool = "cargo";
  build.jobs = JobsOf(calls, config_, build.processors);
  if (!calls.empty()) {  // The wrapper asked for it.
    const std::string asked =
        ReadFile(home_ / Cat("toolchain-", calls.back().cargo_id)).value_or("");
    build.toolchain = asked.substr(0, asked.find('\n'));
  }
  cargo::AddSteps(calls, watch_, folder, build);
  if (recording.outcome.succeeded())
    Append(recording.diagnostics,
           Shortfalls(build.command, calls, {Exists(home_ / "probed"), has_users_wrapper}));
  return absl::OkStatus();
}

}  // namespace perfkit::cargo
