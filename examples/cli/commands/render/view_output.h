// Where a view goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "output.h"

namespace perfkit::cli {

// -o FILE, compressed if its name says so.
class ViewOutput {
 public:
  void Declare(Arguments& arguments);

  // These throw Failure.
  void RefuseToReplace(const std::vector<std::string>& inputs,
                       const std::optional<std::string>& base = {}) const;
  void Write(Console& console, const Writer& write) const;

 private:
  std::string path_;
};

}  // namespace perfkit::cli
