// How the profile flags reach clang and cargo.
#pragma once

#include <filesystem>

#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

// Sets "{flags}" and the environment for a build into `out`. The recipe has a preset.
void ApplyPreset(Context& context, BuildKind kind, const std::filesystem::path& out,
                 CommandSetup& setup);

}  // namespace perfkit::pgo
