// The commands that read a whole branch of a history.
#pragma once

#include <memory>

#include "command.h"

namespace perfkit::cli {

std::unique_ptr<Command> CreateHistoryShow();
std::unique_ptr<Command> CreateRenderHistory();

}  // namespace perfkit::cli
