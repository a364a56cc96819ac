// What repeated runs of one build have in common, and how much they scatter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// One figure over the runs. A run that lacks it counts as 0.
struct Sample {
  uint64_t median = 0;
  uint64_t min = 0;
  uint64_t max = 0;
  // The range of the runs; from eight runs up, of their middle half.
  uint64_t spread = 0;
  std::vector<uint64_t> values;  // Each run's, in ascending order.

  // Compares the four figures that sum the runs up.
  bool operator==(const Sample& other) const;
};

struct NamedSample {
  std::string name;
  Sample sample;
};

struct Aggregate {
  struct Row {
    SummaryRow median;  // The label, and each figure's median.
    Sample self_time;
    Sample cpu_time;
  };
  struct CrateSample {
    Crate crate;
    std::string label;
    Sample total_time;
    Sample cpu_time;
  };

  Unit unit;
  Grouping grouping = Grouping::kLabel;
  size_t run_count = 0;
  std::vector<Row> rows;  // Largest median self time first, then by label.
  Sample total_time;
  std::optional<Sample> wall_time;
  // Unknown when a run is one of measureme's saved results.
  std::optional<std::vector<NamedSample>> sections;
  std::vector<NamedSample> artifact_sizes;
  std::vector<CrateSample> crates;
  Diagnostics diagnostics;
  std::vector<Summary> runs;  // Its JSON holds these, so that it can serve as a side of a diff.
  std::optional<Sample> cpu_time;  // Only if `record` measured it in every run.

  // Up to `count` rows that scatter at all, largest spread first. They point into `rows`.
  std::vector<const Row*> Noisiest(size_t count) const;
};

// Takes one run or more, with one unit and grouping. SummarizeRuns makes them.
absl::StatusOr<Aggregate> AggregateRuns(std::span<const Summary> runs);

// These show the first `top` rows, or all for 0.
Table ToTable(const Aggregate& aggregate, size_t top = 0);
Document Describe(const Aggregate& aggregate, size_t top = 0);
absl::Status WriteAggregateJson(const Aggregate& aggregate, Sink& sink, size_t top = 0);

}  // namespace perfkit
