// Where a view goes.
#pragma once

#include <string>

#include "arguments.h"
#include "console.h"
#include "output.h"

namespace perfkit::cli {

// -o FILE, compressed if its name says so.
class ViewOutput {
 public:
  void Declare(Arguments& arguments);

  // Throws Failure.
  void Write(Console& console, const Writer& write) const;

 private:
  std::string path_;
};

}  // namespace perfkit::cli
