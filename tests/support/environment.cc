#include "support/environment.h"

#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "absl/strings/str_split.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

namespace fs = std::filesystem;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

TemporaryFolder Scratch() { return Ok(TemporaryFolder::CreateIn(fs::temp_directory_path())); }

fs::path SourcePath(std::string_view relative) {
  return fs::absolute(fs::path(Variable("PERFKIT_SOURCE_DIR")) / "." / relative).lexically_normal();
}

fs::path FindTool(std::string_view name) {
  const std::vector<std::string> folders = absl::StrSplit(Variable("PATH"), ':');
  for (const std::string& folder : folders) {
    fs::path path = fs::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

bool IsUnderCi() { return !Variable("CI").empty(); }

}  // namespace perfkit::test
