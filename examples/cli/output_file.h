// The file that a command makes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "output.h"

namespace perfkit::cli {

// Whether `path` is "-", or another name of standard output such as /dev/stdout.
bool IsStandardOutput(const std::filesystem::path& path);

// -o FILE, which appears whole or not at all, and is compressed if its name says so.
class OutputFile {
 public:
  void Declare(Arguments& arguments);

  // These throw Failure.
  void RefuseToReplace(const std::vector<std::string>& inputs,
                       const std::optional<std::string>& base = {}) const;
  void Write(Console& console, const Writer& write) const;

 private:
  std::filesystem::path path_;
};

}  // namespace perfkit::cli
