// Puts each interval's self time on the item that the compiler was working on.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {

struct ItemTimes {
  // Replaces the rows of `summary`, which is the same profile's, as its `grouping` says.
  void Regroup(const Profile& profile, Summary& summary) const;

  std::vector<SummaryRow> rows;  // In no order, each with all its phases.
  ModuleNames modules;           // The crate's own, as far as the profile shows them.
  bool has_arguments = false;
};

class ItemVisitor {
 public:
  struct State {
    uint32_t row = kUnattributedRow;
    uint32_t phase = kNoPhase;  // A label's number.
  };

  ItemVisitor(const Profile& profile, events::Labels& labels, const Monitor& monitor);

  State Enter(const Interval& interval, const State& parent);
  void Leave(const State& state, uint64_t self) { self_times_[{state.row, state.phase}] += self; }

  // Arguments that cannot be read fail this, and not the walk.
  absl::StatusOr<ItemTimes> Finish();

 private:
  static constexpr uint32_t kUnattributedRow = 0;
  static constexpr uint32_t kProfilerRow = 1;
  static constexpr uint32_t kNoPhase = UINT32_MAX;  // Outside every interval.

  struct Item {
    uint64_t time = 0;
    uint64_t entries = 0;
    // The back end's passes spell an instance in their own way, so they are counted apart.
    uint64_t instances = 0;
    uint64_t pass_instances = 0;
  };

  struct Recent {
    std::string argument;
    uint32_t row = kUnattributedRow;
  };

  State Place(const Interval& interval, const State& parent);
  uint32_t RowMentioned(std::string_view argument, bool is_pass);
  uint32_t RowOf(std::string_view item);
  bool IsAboutModule(uint32_t label);

  const ItemRules* rules_;
  events::Labels* labels_;
  events::StringReader strings_;
  absl::StatusOr<std::string> own_crate_;
  uint32_t profiler_label_ = labels_->NumberOf(rules_->profiler_label);
  uint32_t pass_kind_ = labels_->NumberOf(rules_->pass_kind);
  uint32_t pass_phase_ = labels_->NumberOf(rules_->pass_phase);
  std::vector<std::optional<bool>> is_about_module_;  // By label.
  Recent recent_event_;
  Recent recent_pass_;
  StringPool names_;
  std::vector<Item> items_;
  absl::flat_hash_set<size_t> instances_;  // Hashes, since the texts can be very long.
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint64_t> self_times_;  // By row and phase.
  ItemTimes times_;
};

}  // namespace perfkit
