// The parts of a merge's report that also appear in the pipeline's report.
#pragma once

#include <string>

#include "base/text/json_writer.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

// All but the diagnostics.
void WriteMergeFields(JsonWriter& json, const MergeResult& result);

// "merged 3 files (1.20 MiB) into 108.00 KiB"
std::string MergeSentence(const MergeResult& result);

}  // namespace perfkit::pgo
