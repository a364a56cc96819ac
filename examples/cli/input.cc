#include "input.h"

#include <unistd.h>

#include <cstdlib>

#include "failure.h"

namespace perfkit::cli {

std::filesystem::path TemporaryDirectory() {
  const char* directory = std::getenv("TMPDIR");
  return directory != nullptr && *directory != '\0' ? directory : ReadOptions().temporary_directory;
}

void ReadFlags::Declare(Arguments& arguments) {
  arguments.Flag("--recover", options_.recover, "Read what is left of a damaged input");
  arguments.Custom(
      "--limit", "NAME=VALUE", [this](const std::string& text) { Must(options_.limits.Set(text)); },
      "Change a limit on input, such as unpacked_bytes=64GiB");
}

ReadOptions ReadFlags::Options(const Console& console) const {
  ReadOptions options = options_;
  options.temporary_directory = TemporaryDirectory();
  options.monitor = console.monitor();
  return options;
}

absl::StatusOr<SharedSource> OpenInput(const std::string& name, const ReadOptions& options) {
  if (name == "-") return DrainDescriptor(STDIN_FILENO, "standard input", options);
  return OpenFile(name, options);
}

}  // namespace perfkit::cli
