// Summaries as JSON, in the shape of measureme's `summarize --json`.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"
#include "perfkit/model/summary.h"

namespace perfkit {

absl::Status WriteSummaryJson(const Summary& summary, Sink& sink);

// Reads what WriteSummaryJson or measureme wrote, plain or compressed. Unknown keys are ignored.
absl::StatusOr<Summary> ReadSummaryJson(SharedSource source, const ReadOptions& options = {});

}  // namespace perfkit
