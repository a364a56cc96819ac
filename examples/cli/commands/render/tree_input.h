// From what the user named to a call tree.
#pragma once

#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "input.h"
#include "perfkit/model/call_tree.h"

namespace perfkit::cli {

class TreeInput {
 public:
  // The options that say how to read.
  void Declare(Arguments& arguments);

  // The names are all self-profiles or all Callgrind's output, as the first one shows. Warns of
  // what was odd. Throws Failure.
  CallTree Load(const std::vector<std::string>& names, Console& console) const;

 private:
  ReadFlags read_;
  std::string event_;
};

}  // namespace perfkit::cli
