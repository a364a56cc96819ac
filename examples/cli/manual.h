// The man page, made from the same data as the help.
#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace perfkit::cli {

// perfkit(1), in roff.
std::string ManPage(const std::vector<CommandInfo>& commands);

}  // namespace perfkit::cli
