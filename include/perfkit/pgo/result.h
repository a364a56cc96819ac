// Merges, pipelines and toolchains as a Result.
#pragma once

#include "perfkit/analysis/result.h"

namespace perfkit {

struct MergeResult;
struct PipelineResult;
struct Toolchains;

// "facts" and "skipped".
Result ToResult(const Kept<MergeResult>& merge);
// "benchmarks", "profiles", "facts", "stale" and "gates".
Result ToResult(const Kept<PipelineResult>& run);
// "rows", one per tool.
Result ToResult(const Kept<Toolchains>& toolchains);

}  // namespace perfkit
