// What an edit to each of a C or C++ project's headers would rebuild.
#pragma once

#include <vector>

#include "analysis/dialects/advice.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

// The steps that read a file, as their source or as a header.
std::vector<size_t> ReadersOf(const RecordedBuild& build, uint32_t file);

// `graph` is of the whole build.
std::vector<Explanation::Header> CostsOfEdits(const RecordedBuild& build, const BuildGraph& graph,
                                              size_t cores);

}  // namespace perfkit
