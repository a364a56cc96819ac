// Who needs an #include, as far as the names in the text tell.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "analysis/dialects/clang/advice/include_graph.h"

namespace perfkit::clang {

struct Use {
  uint32_t file = 0;
  uint64_t line = 0;
  std::string_view name;
};

// For each node: the first use, in each own file that would outlive it, of a name that would not.
// The source uses whatever runs at its start.
std::vector<std::vector<Use>> UsesOfNodes(const RecordedBuild& build, const IncludeGraph& graph);

}  // namespace perfkit::clang
