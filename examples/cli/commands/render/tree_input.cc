#include "tree_input.h"

#include "failure.h"
#include "perfkit/analysis/call_tree.h"

namespace perfkit::cli {

void TreeInput::Declare(Arguments& arguments) {
  arguments.Option("--event", "NAME", event_, "For Callgrind output, show this event, not Ir");
  read_.Declare(arguments);
}

CallTree TreeInput::Load(const std::vector<std::string>& names, Console& console) const {
  const ReadOptions options = read_.Options(console);
  CallTree tree = Must(ReadCallTree(Locate(names, options), {.event = event_}, options));
  console.Warn(tree.diagnostics);
  return tree;
}

}  // namespace perfkit::cli
