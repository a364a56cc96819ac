#include "record/cargo/shortfalls.h"

#include <algorithm>
#include <functional>

#include "base/containers.h"
#include "base/status.h"
#include "model/cache_warnings.h"
#include "model/diagnostic_codes.h"

namespace perfkit::cargo {
namespace {

using Words = std::vector<std::string>;

Words CratesWhere(const std::vector<Call>& calls, const std::function<bool(const Call&)>& holds) {
  Words labels;
  for (const Call& call : calls) {
    if (holds(call)) labels.push_back(call.crate.Label());
  }
  return labels;
}

// For the commands of cargo's that do not give their main work to the wrapper. Otherwise null.
const char* UnrecordedWork(const Words& command) {
  if (std::filesystem::path(command.front()).filename() != "cargo") return nullptr;
  const auto name = std::find_if(command.begin() + 1, command.end(), [](const std::string& word) {
    return !word.starts_with('-') && !word.starts_with('+') && word.find('=') == std::string::npos;
  });
  if (name == command.end()) return nullptr;
  if (*name == "doc" || *name == "d" || *name == "rustdoc") {
    return "`cargo doc` runs rustdoc, which takes no compiler wrapper, so only the compilation of "
           "dependencies is recorded";
  }
  if (*name == "fix") {
    return "`cargo fix` compiles your own crates with a wrapper of its own, so only their "
           "dependencies are recorded; `cargo check` does the same work";
  }
  return nullptr;
}

Diagnostic NothingRecorded(WrapperFacts wrapper) {
  if (!wrapper.was_probed) {
    return Diagnose("wrapper_unused",
                    "nothing was recorded: the command did not build with cargo, or set "
                    "a compiler wrapper of its own in place of perfkit's");
  }
  return Diagnose("nothing_rebuilt",
                  "nothing was rebuilt, so nothing was recorded; change a file, or "
                  "run `cargo clean` to record a whole build");
}

}  // namespace

Diagnostics Shortfalls(const Words& command, const std::vector<Call>& calls, WrapperFacts wrapper) {
  Diagnostics found;
  if (const char* work = UnrecordedWork(command)) {
    found.push_back(Diagnose("unrecorded_work", work));
  } else if (calls.empty()) {
    found.push_back(NothingRecorded(wrapper));
  }

  const Words unprofiled =
      CratesWhere(calls, [](const Call& call) { return call.profile.empty(); });
  if (!unprofiled.empty()) {
    found.push_back(Diagnose("missing_profiles", Counted(unprofiled.size(), "compiler run"),
                             " left no profile (", SomeOf(unprofiled), ")",
                             wrapper.has_users_wrapper
                                 ? "; a caching wrapper such as sccache answers without compiling"
                                 : ""));
  }
  for (const Call& call : calls) {
    if (call.fault_of_profile.ok()) continue;
    found.push_back(Diagnose("missing_profiles", "the compiler left a profile of ",
                             call.crate.Label(),
                             " that cannot be read, as it may on a busy machine",
                             "; record again. ", Unrecoverable(call.fault_of_profile)));
  }

  Append(found, ColdCacheWarning(CratesWhere(calls, &Call::had_cold_cache)));
  return found;
}

}  // namespace perfkit::cargo
