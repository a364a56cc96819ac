#include "perfkit/cargo/record.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "base/escape.h"
#include "base/files.h"
#include "base/status.h"
#include "base/utf8.h"
#include "cargo/config.h"
#include "cargo/wrapper_script.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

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

// The wrapper that cargo would have used, or empty.
absl::StatusOr<std::string> UsersWrapper(const Invocation& build) {
  if (const auto wrapper = build.environment.Get("RUSTC_WRAPPER")) return std::string(*wrapper);
  ASSIGN_OR_RETURN(const fs::path directory, AbsolutePath(fs::path(".") / build.working_directory));
  ASSIGN_OR_RETURN(const Config config,
                   Config::Load(directory, build.environment, ConfigArguments(build.arguments)));
  return config.Program({"build", "rustc-wrapper"}).value_or("");
}

absl::StatusOr<std::vector<fs::path>> ProfilesIn(const fs::path& folder) {
  ASSIGN_OR_RETURN(std::vector<fs::path> files, ListFiles(folder, Depth::kRecursive));
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".mm_profdata"; });
  return files;
}

// Puts the wrapper in `home`, and returns the build that runs through it.
absl::StatusOr<Invocation> Wrapped(Invocation build, const fs::path& home, const fs::path& folder,
                                   bool items) {
  const bool is_bare = fs::path(build.arguments[0]).filename() == "rustc";
  std::string next_wrapper;
  if (!is_bare) {
    ASSIGN_OR_RETURN(next_wrapper, UsersWrapper(build));
  }
  RETURN_IF_ERROR(
      WriteFile(home / "settings", Cat("folder=", ShellWord(folder.native()),
                                       "\nevents=", items ? "default,args,llvm" : "default",
                                       "\nnext_wrapper=", ShellWord(next_wrapper),
                                       "\nis_bare_rustc=", is_bare ? "yes" : "", "\n")));
  const fs::path wrapper = home / "rustc-wrapper";
  RETURN_IF_ERROR(WriteFile(wrapper, WrapperScript()));
  std::error_code error;
  fs::permissions(wrapper, fs::perms::owner_exec, fs::perm_options::add, error);
  if (error) return InFile(wrapper.native(), SystemError(error.value(), "cannot make executable"));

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

Diagnostics Remarks(const Recording& recording, size_t compiler_runs, size_t earlier_profiles,
                    const fs::path& folder) {
  Diagnostics remarks;
  const size_t added = recording.profiles.size();
  if (compiler_runs == 0 && recording.outcome.succeeded()) {
    remarks.push_back({.code = "nothing_rebuilt",
                       .message = "nothing was rebuilt, so nothing was recorded; change a file, or "
                                  "run `cargo clean` to record a whole build"});
  }
  if (added < compiler_runs && recording.outcome.succeeded()) {
    remarks.push_back({.code = "missing_profiles",
                       .message = Cat(Counted(compiler_runs - added, "compiler run"),
                                      " left no profile; a caching wrapper such as sccache answers "
                                      "without compiling")});
  }
  if (added > 0 && earlier_profiles > 0) {
    remarks.push_back(
        {.code = "earlier_profiles",
         .message = Cat(folder, " already held ", Counted(earlier_profiles, "profile"),
                        "; `summarize` adds them all up, while `diff` and `aggregate` "
                        "take recordings of the same crates as repeated runs")});
  }
  return remarks;
}

}  // namespace

absl::StatusOr<Recording> Record(const Invocation& build, const RecordOptions& options) {
  if (build.arguments.empty()) return InvalidArgument("there is no build command to record");
  if (options.folder.empty()) return InvalidArgument("there is no folder to record into");
  RETURN_IF_ERROR(
      FindProgram(build.arguments[0], build.environment, build.working_directory).status());
  ASSIGN_OR_RETURN(const fs::path folder, AbsolutePath(options.folder));
  if (!IsValidUtf8(folder.native())) {
    return InvalidArgument("rustc cannot record into ", folder, ", whose path is not UTF-8");
  }
  RETURN_IF_ERROR(CreateFolders(folder));
  ASSIGN_OR_RETURN(const std::vector<fs::path> earlier, ProfilesIn(folder));

  // Not in /tmp, from which many systems run nothing.
  ASSIGN_OR_RETURN(const TemporaryFolder home, TemporaryFolder::CreateIn(folder));
  ASSIGN_OR_RETURN(const Invocation wrapped, Wrapped(build, home.path(), folder, options.items));
  Recording recording;
  ASSIGN_OR_RETURN(recording.outcome, RunProcess(wrapped, options.process));

  ASSIGN_OR_RETURN(const std::vector<fs::path> now, ProfilesIn(folder));
  std::ranges::set_difference(now, earlier, std::back_inserter(recording.profiles), {},
                              &fs::path::native, &fs::path::native);
  // The wrapper adds one byte per run.
  const size_t compiler_runs = ReadFile(home.path() / "runs").value_or("").size();
  recording.diagnostics = Remarks(recording, compiler_runs, earlier.size(), options.folder);
  return recording;
}

}  // namespace perfkit::cargo
