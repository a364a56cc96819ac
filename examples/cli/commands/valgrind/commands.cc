#include "command.h"

namespace perfkit::cli {

std::vector<CommandInfo> ValgrindCommands() { return {}; }

}  // namespace perfkit::cli
