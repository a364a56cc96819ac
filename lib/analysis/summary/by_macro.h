// The uses of procedural macros, and the crates that a run loaded.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {

struct MacroTimes {
  std::vector<SummaryRow> sites;
  // Every run loads its standard library, so this is empty only if the profile does not tell.
  std::set<std::string> loaded_crates;
};

class MacroVisitor {
 public:
  struct State {
    SummaryRow* site = nullptr;
  };

  MacroVisitor(const Profile& profile, events::Labels& labels)
      : rules_(DialectOf(profile).items),
        strings_(profile.store(), events::StringReader::kSequentialCache),
        expansion_(labels.NumberOf(rules_->labels.expands_macro)),
        load_(labels.NumberOf(rules_->labels.loads_crate)) {}

  State Enter(const Interval& interval, const State& /*parent*/) {
    const uint32_t label = interval.name.label();
    return label == expansion_ || label == load_ ? Read(interval) : State();
  }

  static void Leave(const State& state, uint64_t self) {
    if (state.site != nullptr) state.site->self_time += self;
  }

  absl::StatusOr<MacroTimes> Finish();

 private:
  State Read(const Interval& interval);

  const ItemRules* rules_;
  events::StringReader strings_;
  uint32_t expansion_;
  uint32_t load_;
  std::map<std::string, SummaryRow> sites_;
  MacroTimes times_;
};

}  // namespace perfkit
