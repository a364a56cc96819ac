// The part of an aggregate that a diff needs.
#pragma once

#include <span>

#include "perfkit/analysis/aggregate.h"

namespace perfkit {

// As AggregateRuns, without a copy of the runs or a warning that there is only one.
absl::StatusOr<Aggregate> AggregateFigures(std::span<const Summary> runs);

}  // namespace perfkit
