// The text of rustc_wrapper.sh, compiled in. A library has no program of its own to be the wrapper.
#pragma once

#include <string_view>

namespace perfkit::cargo {

std::string_view WrapperScript();

}  // namespace perfkit::cargo
