// What a shell should offer when Tab is pressed. The scripts in completions/ show the answer.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "command.h"

namespace perfkit::cli {

// `words` follow "perfkit", and the last is the one being typed. The answer's first line is one of:
//   words    The lines after it, each a word, a tab and a description (which may be empty).
//   files    Any file or folder.
//   folders  Any folder.
//   command  Whatever completes the command line that follows "--".
// For "--name=value", the answer is about the value alone.
std::string Complete(const std::vector<CommandInfo>& commands, std::span<const std::string> words);

}  // namespace perfkit::cli
