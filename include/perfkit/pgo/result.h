// Merges, pipelines and toolchains as a Result.
#pragma once

#include "perfkit/analysis/result.h"

namespace perfkit {

struct MergeResult;
struct PipelineResult;
struct Toolchains;

// "facts" and "skipped".
Result ToResult(Kept<MergeResult> merge);
// "benchmarks", "profiles" and "facts".
Result ToResult(Kept<PipelineResult> run);
// "rows", one per tool.
Result ToResult(Kept<Toolchains> toolchains);

}  // namespace perfkit
