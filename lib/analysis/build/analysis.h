// All that is known of one build, from one reading of it and one of its base.
#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "absl/status/statusor.h"
#include "analysis/build/changes.h"
#include "analysis/build/explain.h"
#include "analysis/summary/breakdown.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

// Of several recordings, it is about the latest. Only `changes` takes the others too, as repeats.
struct BuildAnalysis {
  struct Grouped {
    Summary summary;
    Breakdown by_run;
  };

  // By label. Null for a build without profiles, such as GCC's.
  const Summary* summary() const;

  std::map<Grouping, Grouped> groups;  // Those that the profiles allow.
  // Absent for saved summaries, which have no stacks.
  std::optional<CallTree> tree;
  std::optional<CallTree> base_tree;
  std::optional<Explained> explained;  // Absent where nothing tells when a compiler ran.
  std::optional<BuildChanges> changes;
  Diagnostics diagnostics;
  size_t threads = 0;  // As asked for, and as good for going through `by_run`.
};

struct BuildAnalysisOptions {
  const ProfileSet* base = nullptr;
  size_t threads = 0;
  Monitor monitor;
};

absl::StatusOr<BuildAnalysis> AnalyseBuild(const ProfileSet& profiles,
                                           const BuildAnalysisOptions& options);

}  // namespace perfkit
