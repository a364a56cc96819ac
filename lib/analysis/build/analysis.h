// All that is known of one build, from one reading of it and one of its base.
#pragma once

#include <cstddef>
#include <optional>

#include "absl/status/statusor.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/explain.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct BuildAnalysis {
  struct Grouped {
    Summary summary;
    std::optional<SummaryDiff> diff;  // If there is a base that can be grouped this way.
  };

  Grouped by_label;
  // Both absent without recorded arguments.
  std::optional<Grouped> by_item;
  std::optional<Grouped> by_module;
  // Both absent for rustc.
  std::optional<Grouped> by_header;
  std::optional<Grouped> by_template;
  // Absent for saved summaries, which have no stacks.
  std::optional<CallTree> tree;
  std::optional<CallTree> base_tree;
  std::optional<Explanation> explanation;  // Absent where nothing tells when a compiler ran.
  Diagnostics diagnostics;
};

struct BuildAnalysisOptions {
  const ProfileSet* base = nullptr;
  size_t top = 0;  // As in DiffOptions.
  size_t threads = 0;
  Monitor monitor;
};

absl::StatusOr<BuildAnalysis> AnalyseBuild(const ProfileSet& profiles,
                                           const BuildAnalysisOptions& options);

}  // namespace perfkit
