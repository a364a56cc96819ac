// Works out why cargo ran a step, from what the one before it read.
#pragma once

#include "model/recorded_build.h"
#include "record/cargo/calls.h"
#include "record/cargo/target_folder.h"

namespace perfkit::cargo {

// These fill in `cause`, `reason` and `changed`. `step` has its needs, which are in `build`.
void ExplainCompilation(const Call& call, const RecordedBuild& build, RecordedStep& step);
// `user` is a compilation that took the script's output, and is null if there was none.
void ExplainScript(const ScriptRun& run, const Call* user, const RecordedBuild& build,
                   RecordedStep& step);

}  // namespace perfkit::cargo
