// Reads one member of a set, be it a profile or a saved result: one open and one walk, however much
// is wanted of it.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/events/unknown_labels.h"
#include "analysis/summary/cpu_time.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct Wanted {
  std::vector<Grouping> groupings;  // A member that cannot give the first gives nothing.
  bool call_tree = false;
  Selection selection;
  // From this place in `groupings` on, only own crates are grouped by item, module, macro or
  // generic. The others have no rows there.
  size_t own_only_from = SIZE_MAX;
};

struct MemberTree {
  CallTree tree;
  Crate crate;
  std::string repetition_key;
};

struct MemberAnalysis {
  const Dialect* dialect = nullptr;
  // For each of Wanted::groupings: one summary, or for a saved aggregate each of its runs.
  std::vector<absl::StatusOr<std::vector<Summary>>> summaries;
  bool is_aggregate = false;
  absl::StatusOr<MemberTree> tree = MemberTree();  // Empty unless it was wanted.
  UnknownShare unknown;
  bool is_left_out = false;  // By the selection. It may still have `names`.
  std::optional<StepPlace> place;
  ItemNames names;
  std::set<std::string> loaded_crates;  // As in MacroTimes, if the grouping by macro was wanted.
};

absl::StatusOr<MemberAnalysis> AnalyseMember(const ProfileSet& set, size_t index,
                                             const Wanted& wanted, const Monitor& monitor);

}  // namespace perfkit
