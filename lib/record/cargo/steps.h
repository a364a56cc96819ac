// Puts the steps of a cargo build and their edges together.
#pragma once

#include <filesystem>
#include <vector>

#include "model/recorded_build.h"
#include "record/cargo/calls.h"
#include "record/cargo/program_watch.h"

namespace perfkit::cargo {

// Fills in the steps and lines of a build that has the rest. `folder` holds the calls' profiles.
void AddSteps(const std::vector<Call>& calls, const ProgramWatch& watch,
              const std::filesystem::path& folder, RecordedBuild& build);

}  // namespace perfkit::cargo
