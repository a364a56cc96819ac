#include "command.h"

namespace perfkit::cli {

std::vector<CommandInfo> ProfileCommands() { return {}; }

}  // namespace perfkit::cli
