// The compilers that have a dialect, as summaries and event stores name them.
#pragma once

#include <string_view>

namespace perfkit {

inline constexpr std::string_view kRustc = "rustc";
inline constexpr std::string_view kClang = "clang";

}  // namespace perfkit
