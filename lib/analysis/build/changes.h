// Whether a build is slower than its base, and what is behind each difference.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/summary/breakdown.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct GroupedRuns {
  std::vector<Summary> runs;  // The latest last.
  Breakdown by_run;
};

struct ComparedSide {
  const ProfileSet* set = nullptr;
  std::map<Grouping, GroupedRuns> groups;  // Empty for a build without profiles.
};

// Every list has the largest difference first. With repeated runs the figures are medians, and
// those of causes are of each side's latest run.
struct BuildChanges {
  enum class Trend : uint8_t { kSame, kUp, kDown };

  struct Total {
    Change change;
    Trend trend = Trend::kSame;  // Beyond the noise, or what is usual for it if that is unknown.
  };

  // A crate or file, or a step that left no profile.
  struct Part {
    Change change;
    std::string label;  // In the changed build. Empty if it is gone.
    std::map<Grouping, std::vector<Change>> causes;
  };

  struct Row {
    Change change;
    std::vector<Part> parts;  // Each with its share of the row.
  };

  std::optional<Total> wall_time;
  Total cost;  // CPU time if both sides measured it. The lists below have the same measure.
  size_t base_runs = 1;
  size_t change_runs = 1;
  bool are_comparable = true;  // Else `diagnostics` say why not.
  std::vector<Part> parts;
  std::map<Grouping, std::vector<Row>> rows;
  std::vector<Change> artifact_sizes;
  Diagnostics diagnostics;
};

absl::StatusOr<BuildChanges> ChangesBetween(const ComparedSide& base, const ComparedSide& change);

}  // namespace perfkit
