// How the profile flags reach clang, GCC and cargo.
#pragma once

#include <filesystem>

#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

// Sets "{flags}" and the environment for a build into `out`. The recipe has a preset.
void ApplyPreset(Context& context, BuildKind kind, const std::filesystem::path& out,
                 CommandSetup& setup);

// What the first round of context-sensitive training gave.
std::filesystem::path FirstRoundOf(const Context& context, const Component& component);
// Where GCC's profile is unpacked for the optimized build.
std::filesystem::path GcdaFolderOf(const Context& context, const Component& component);

}  // namespace perfkit::pgo
