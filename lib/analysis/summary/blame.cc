#include "analysis/summary/blame.h"

#include <functional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "analysis/dialects/rustc/mention.h"
#include "analysis/events/walk.h"

namespace perfkit::items {
namespace {

constexpr uint32_t kUnattributedRow = 0;
constexpr uint32_t kProfilerRow = 1;
constexpr uint32_t kNoPhase = UINT32_MAX;  // Outside every interval.

class Blamer {
 public:
  struct State {
    uint32_t row = kUnattributedRow;
    uint32_t phase = kNoPhase;  // A label's number.
  };

  Blamer(const events::Store& store, events::Labels& labels, std::string own_crate)
      : labels_(&labels),
        strings_(store, events::StringReader::kRandomCache),
        own_crate_(std::move(own_crate)) {
    RowOf(kUnattributedLabel);
    RowOf(kProfilerLabel);
  }

  State Enter(const Interval& interval, const State& parent) {
    const State state = Place(interval, parent);
    if (state.row != parent.row || parent.phase == kNoPhase) {
      items_[state.row].time += interval.length();
      ++items_[state.row].entries;
    }
    return state;
  }

  void Leave(const State& state, uint64_t self) { self_times_[{state.row, state.phase}] += self; }

  const absl::Status& status() const { return strings_.status(); }

  Blame Finish() && {
    for (uint32_t row = 0; row < items_.size(); ++row) {
      const Item& item = items_[row];
      blame_.rows.push_back(
          {.label = names_[row],
           .time = item.time,
           .invocation_count = item.entries,
           .instance_count = std::max(item.query_instances, item.llvm_instances)});
    }
    for (const auto& [key, self] : self_times_) {
      SummaryRow& row = blame_.rows[key.first];
      row.self_time += self;
      row.phases.push_back({.name = labels_->texts()[key.second], .self_time = self});
    }
    return std::move(blame_);
  }

 private:
  struct Item {
    uint64_t time = 0;
    uint64_t entries = 0;
    // Queries and LLVM spell one instance differently, so each is counted on its own.
    uint64_t query_instances = 0;
    uint64_t llvm_instances = 0;
  };

  State Place(const Interval& interval, const State& parent) {
    const uint32_t label = interval.name.label();
    if (label == profiler_label_) return {.row = kProfilerRow, .phase = label};
    const bool is_llvm = labels_->Of(interval.kind_id).label() == llvm_kind_;
    const uint32_t phase = is_llvm ? llvm_phase_ : label;
    if (interval.name.has_arguments()) {
      blame_.has_arguments = true;
      const auto arguments = strings_.Arguments(interval.event_id);
      const uint32_t row =
          arguments.empty() ? kUnattributedRow : RowMentioned(arguments[0], is_llvm);
      if (row != kUnattributedRow) {
        if (!is_llvm && IsAboutModule(label)) blame_.modules.insert(names_[row]);
        return {.row = row, .phase = phase};
      }
    }
    return parent.row == kUnattributedRow ? State{.row = kUnattributedRow, .phase = phase} : parent;
  }

  uint32_t RowMentioned(std::string_view argument, bool is_llvm) {
    // Dozens of passes or queries in a row work on the same function.
    Recent& recent = is_llvm ? recent_llvm_ : recent_query_;
    if (argument == recent.argument) return recent.row;
    const auto mention =
        is_llvm ? MentionInLlvmPass(argument) : MentionInQuery(argument, own_crate_);
    if (!mention) return kUnattributedRow;

    recent.argument = argument;
    recent.row = RowOf(mention->item);
    if (!mention->instance.empty() &&
        instances_.insert(std::hash<std::string_view>()(mention->instance)).second) {
      ++(is_llvm ? items_[recent.row].llvm_instances : items_[recent.row].query_instances);
    }
    return recent.row;
  }

  uint32_t RowOf(std::string_view item) {
    const uint32_t row = names_.Intern(item);
    if (row == items_.size()) items_.emplace_back();
    return row;
  }

  bool IsAboutModule(uint32_t label) const {
    const std::string& text = labels_->texts()[label];
    return text == "lint_mod" || text == "hir_module_items" || text.starts_with("check_mod_");
  }

  struct Recent {
    std::string argument;
    uint32_t row = kUnattributedRow;
  };

  events::Labels* labels_;
  events::StringReader strings_;
  std::string own_crate_;
  uint32_t profiler_label_ = labels_->NumberOf("self_profile_alloc_query_strings");
  uint32_t llvm_kind_ = labels_->NumberOf("LLVM Pass");
  uint32_t llvm_phase_ = labels_->NumberOf(kLlvmPhase);
  Recent recent_query_;
  Recent recent_llvm_;
  StringPool names_;
  std::vector<Item> items_;
  absl::flat_hash_set<size_t> instances_;  // Hashes, since the texts can be very long.
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint64_t> self_times_;  // By row and phase.
  Blame blame_;
};

// Without --crate-name, rustc names the crate after its file or an attribute. It only ever checks
// the types of its own items, so the first such event tells the name.
absl::StatusOr<std::string> FindOwnCrate(const Profile& profile, const Monitor& monitor) {
  std::string name;
  const auto look = [&](const Event& event) {
    if (event.label.starts_with("typeck") && !event.arguments.empty()) {
      name = event.arguments[0].substr(0, event.arguments[0].find(':'));
    }
    return name.empty();
  };
  RETURN_IF_ERROR(ForEachEvent(profile, EventOrder::kForwards, look, monitor));
  return name;
}

}  // namespace

absl::StatusOr<Blame> BlameItems(const Profile& profile, std::string own_crate,
                                 const Monitor& monitor) {
  if (own_crate.empty()) {
    ASSIGN_OR_RETURN(own_crate, FindOwnCrate(profile, monitor));
  }
  events::Labels labels(profile.store());
  Blamer blamer(profile.store(), labels, std::move(own_crate));
  RETURN_IF_ERROR(WalkNesting(profile.store(), labels, blamer, monitor).status());
  return std::move(blamer).Finish();
}

}  // namespace perfkit::items
