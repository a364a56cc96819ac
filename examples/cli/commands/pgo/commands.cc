#include "command.h"

namespace perfkit::cli {

std::vector<CommandInfo> PgoCommands() { return {}; }

}  // namespace perfkit::cli
