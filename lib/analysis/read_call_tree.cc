#include <filesystem>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// A file or folder stays a path. Opening anything else now fails for a path that is not there, and
// keeps the bytes of a pipe, which would have none left after a look at its start.
absl::StatusOr<Input> Settled(const fs::path& given, const ReadOptions& options) {
  const fs::path path = CompleteProfilePath(given);
  if (IsFolder(path) || IsRegularFile(path)) return Input(path);
  return OpenFile(given, options);
}

}  // namespace

absl::StatusOr<CallTree> ReadCallTree(std::vector<Input> inputs, const CostTreeOptions& costs,
                                      const ReadOptions& options) {
  if (inputs.empty()) return InvalidArgument("there is no input to read");
  const auto* first = std::get_if<fs::path>(&inputs.front());
  const std::string name = first != nullptr ? first->native() : "the first input";
  for (Input& input : inputs) {
    if (const auto* path = std::get_if<fs::path>(&input)) {
      ASSIGN_OR_RETURN(input, Settled(*path, options));
    }
  }
  if (IsCallgrindOutput(inputs.front(), options)) {
    ASSIGN_OR_RETURN(const CostProfile profile, ReadCallgrind(inputs, options));
    return EstimateCallTree(profile, costs);
  }
  if (!costs.event.empty()) {
    return InvalidArgument(remedy::Named("event"), " is for Callgrind output, and ", name,
                           " is not that");
  }
  ASSIGN_OR_RETURN(const ProfileSet profiles, ProfileSet::OpenAll(inputs, options));
  return BuildCallTree(profiles, {.threads = options.threads, .monitor = options.monitor});
}

}  // namespace perfkit
