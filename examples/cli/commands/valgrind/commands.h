// The subcommands for simulated counts. Only `run` needs the drivers.
#pragma once

#include <memory>

#include "command.h"

namespace perfkit::cli {

std::unique_ptr<Command> CreateValgrindRun();
std::unique_ptr<Command> CreateValgrindReport();
std::unique_ptr<Command> CreateValgrindCompare();

}  // namespace perfkit::cli
