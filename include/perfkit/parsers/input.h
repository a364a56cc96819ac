// Something to read, in whichever format.
#pragma once

#include <filesystem>
#include <variant>

#include "perfkit/base/source.h"

namespace perfkit {

// A file, a folder, or bytes. Its leading bytes tell its format and compression, never its name.
using Input = std::variant<std::filesystem::path, SharedSource>;

}  // namespace perfkit
