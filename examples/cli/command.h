// What a subcommand is. Each one declares its arguments, calls the library and prints the result.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "failure.h"

namespace perfkit::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Binds arguments to this object's fields.
  virtual void Declare(Arguments& arguments) = 0;

  // Throws Failure.
  virtual ExitStatus Run(Console& console) = 0;
};

struct CommandInfo {
  std::string_view name;  // One word, or two such as "store put".
  std::string_view summary;
  std::unique_ptr<Command> (*create)();
};

template <typename Subcommand>
std::unique_ptr<Command> Create() {
  return std::make_unique<Subcommand>();
}

// Each folder of commands/ defines one of these.
std::vector<CommandInfo> ProfileCommands();
std::vector<CommandInfo> RenderCommands();
std::vector<CommandInfo> StoreCommands();
std::vector<CommandInfo> HistoryCommands();
std::vector<CommandInfo> ValgrindCommands();
std::vector<CommandInfo> PgoCommands();

}  // namespace perfkit::cli
