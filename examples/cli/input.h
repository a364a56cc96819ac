// Opening what the user named.
#pragma once

#include <filesystem>
#include <string>

#include "arguments.h"
#include "console.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::cli {

// TMPDIR, or else /tmp.
std::filesystem::path TemporaryDirectory();

// --recover and --limit.
class ReadFlags {
 public:
  void Declare(Arguments& arguments);
  ReadOptions Options(const Console& console) const;

 private:
  ReadOptions options_;
};

// A file, an object's URL, or "-" for standard input.
absl::StatusOr<SharedSource> OpenInput(const std::string& name, const ReadOptions& options);

}  // namespace perfkit::cli
