#include "record/cargo/causes.h"

#include <algorithm>
#include <utility>

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/text/text.h"
#include "base/text/utf8.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNeverBuilt = "it had not been built with these settings";

void Set(RecordedStep& step, Cause cause, std::string_view reason, std::string changed = "") {
  step.cause = cause;
  step.reason = ToValidUtf8(reason);
  step.changed = std::move(changed);
}

// False if every step that it needs was fresh.
bool BlameNeed(const RecordedBuild& build, RecordedStep& step) {
  const auto ran = std::ranges::find_if(step.needs, [&](const RecordedStep::Need& need) {
    return !build.steps[need.step].is_fresh();
  });
  if (ran == step.needs.end()) return false;
  const RecordedStep& needed = build.steps[ran->step];
  Set(step, Cause::kDependency,
      needed.kind == StepKind::kBuildScript ? Cat("the build script of ", needed.package, " ran")
                                            : Cat(needed.crate.Label(), " was rebuilt"));
  return true;
}

bool HasChanged(const fs::path& path, uint64_t since) {
  const auto is_newer = [&](const fs::path& file) {
    return ModificationTime(file).value_or(UINT64_MAX) > since;
  };
  if (is_newer(path)) return true;
  return IsFolder(path) &&
         std::ranges::any_of(ListFiles(path, Depth::kRecursive).value_or(std::vector<fs::path>()),
                             is_newer);
}

bool BlameFile(const Call& call, const Inputs& before, RecordedStep& step) {
  for (const fs::path& file : before.files) {
    const bool is_generated =
        !call.script_output.empty() && file.native().starts_with(call.script_output.native());
    if (is_generated || !HasChanged(call.directory / file, before.written)) continue;
    Set(step, Cause::kSource, Cat(call.Shown(file), " changed"), call.Shown(file));
    return true;
  }
  return false;
}

bool BlameVariable(const Call& call, const Inputs& before, RecordedStep& step) {
  for (const std::string& variable : call.NewInputs().value_or(before).variables) {
    if (std::ranges::count(before.variables, variable) > 0) continue;
    Set(step, Cause::kOther,
        Cat("the variable ", variable.substr(0, variable.find('=')), " changed"));
    return true;
  }
  return false;
}

bool BlameWatched(const ScriptRun& run, const Call& user, uint64_t since, RecordedStep& step) {
  for (const fs::path& watched : run.watched) {
    const fs::path path = user.package_folder / watched;
    const std::string shown = user.Shown(path);
    if (!Exists(path)) {
      Set(step, Cause::kMissingInput, Cat("it watches ", shown, ", which does not exist"), shown);
      return true;
    }
    if (HasChanged(path, since)) {
      Set(step, Cause::kSource, Cat(shown, " changed"), shown);
      return true;
    }
  }
  return false;
}

}  // namespace

void ExplainCompilation(const Call& call, const RecordedBuild& build, RecordedStep& step) {
  const std::optional<Inputs>& before = call.old_inputs;
  if (!before) {
    Set(step, Cause::kNew, kNeverBuilt);
  } else if (!BlameFile(call, *before, step) && !BlameNeed(build, step) &&
             !BlameVariable(call, *before, step)) {
    Set(step, Cause::kOther, "its settings changed, or an earlier build left it out of date");
  }
}

void ExplainScript(const ScriptRun& run, const Call* user, const RecordedBuild& build,
                   RecordedStep& step) {
  if (user == nullptr) {
    Set(step, Cause::kOther, "it was out of date, or had failed");
  } else if (!user->old_inputs) {
    Set(step, Cause::kNew, kNeverBuilt);
  } else if (BlameNeed(build, step) || BlameWatched(run, *user, user->old_inputs->written, step)) {
    return;
  } else if (run.watched.empty() && !run.watches_variables) {
    Set(step, Cause::kUnwatched, "it names no input, and a file of its package changed");
  } else {
    Set(step, Cause::kOther, "a variable that it watches changed, or its last run failed");
  }
}

}  // namespace perfkit::cargo
