// What the network's shared libraries have in common.
#pragma once

#include "base/shared_library.h"

namespace perfkit::storage {

inline constexpr const char* kNetworkNeed = "the network stores need libcurl, libcrypto and expat";

}  // namespace perfkit::storage
