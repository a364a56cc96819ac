// What Valgrind calls its tools.
#pragma once

#include <string_view>

#include "perfkit/valgrind/benchmark.h"

namespace perfkit::valgrind {

inline std::string_view ToolName(ValgrindTool tool) {
  if (tool == ValgrindTool::kCallgrind) return "callgrind";
  return tool == ValgrindTool::kCachegrind ? "cachegrind" : "tracegrind";
}

inline bool CountsOnlyRegions(const ValgrindBenchmark& benchmark) {
  return benchmark.regions || benchmark.preset == ValgrindPreset::kCodSpeed;
}

}  // namespace perfkit::valgrind
