#include <filesystem>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {

absl::StatusOr<CallTree> ReadCallTree(std::vector<Input> inputs, const CostTreeOptions& costs,
                                      const ReadOptions& options) {
  if (inputs.empty()) return InvalidArgument("there is no input to read");
  const auto* path = std::get_if<std::filesystem::path>(&inputs.front());
  const std::string name = path != nullptr ? path->native() : "the first input";
  std::error_code absent;
  if (path != nullptr && !IsFolder(*path) &&
      !std::filesystem::is_regular_file(CompleteProfilePath(*path), absent)) {
    // A pipe is read now, since it would have nothing left after a look at its start.
    ASSIGN_OR_RETURN(inputs.front(), OpenFile(*path, options));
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
