#include "command.h"

namespace perfkit::cli {

std::vector<CommandInfo> RenderCommands() { return {}; }

}  // namespace perfkit::cli
