// Reads a subcommand's words. CLI11 is slow to compile, so only parser.cc includes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.h"

namespace perfkit::cli {

// "perfkit diff [OPTIONS] BASE CHANGE"
std::string Usage(const CommandInfo& command, const Arguments& arguments);

// Hands each value to its argument, or returns the help text if that was asked for. Throws Failure.
std::optional<std::string> Parse(const CommandInfo& command, const Arguments& arguments,
                                 std::vector<std::string> words);

}  // namespace perfkit::cli
