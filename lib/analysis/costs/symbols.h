// What compilers add to a function's name. Each comes as "f.mark.1", or demangled as
// "f(int) [clone .mark.1]".
#pragma once

#include <string>
#include <string_view>

namespace perfkit::costs {

// Without what only keeps it apart in one build: the ".llvm.HASH", ".__uniq.HASH" and
// ".lto_priv.N" of link-time optimization, and the "::hHASH" of Rust.
std::string WithoutBuildMarks(std::string_view name);

// Also without what marks a specialized copy, such as ".constprop.0" or ".isra.1".
std::string WithoutCloneMarks(std::string_view name);

}  // namespace perfkit::costs
