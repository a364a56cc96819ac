#include "command.h"

namespace perfkit::cli {

std::vector<CommandInfo> StoreCommands() { return {}; }

}  // namespace perfkit::cli
