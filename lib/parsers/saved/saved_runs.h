// The runs that a saved result holds: one for a summary, and each of an aggregate's.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/model/summary.h"

namespace perfkit::saved {

struct Runs {
  std::vector<Summary> summaries;  // Never empty.
  bool is_aggregate = false;
};

absl::StatusOr<Runs> ReadRuns(SharedSource source, const ReadOptions& options);

// For a call that takes one summary, and was given the aggregate `name`.
absl::Status NotOneSummary(std::string_view name);

// A summary's keys, for an object that the caller opens.
void WriteSummaryFields(JsonWriter& json, const Summary& summary);

// Release 0.1.0 saved an aggregate without its runs. This makes up runs that have its medians,
// extremes and spreads, and gives each `blank`'s other fields.
std::vector<Summary> EstimateRuns(const JsonValue& aggregate, const Summary& blank);

}  // namespace perfkit::saved
