// Tells Callgrind's format by how it starts.
#pragma once

#include <string_view>

#include "perfkit/base/source.h"

namespace perfkit::callgrind {

// `head` is the first bytes of `source`.
bool StartsAsProfile(std::string_view head, const Source& source);

}  // namespace perfkit::callgrind
