// Puts each interval's self time on the item that the compiler was working on.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"
#include "analysis/summary/item_arguments.h"
#include "analysis/summary/shares.h"
#include "analysis/summary/tally.h"

namespace perfkit {

// Rows in no order, each with its largest phases at least.
struct ItemTimes : ItemRows {
  std::vector<SummaryRow> modules;
  std::vector<Definition> definitions;
  bool has_arguments = false;
};

class ItemVisitor {
 public:
  struct State {
    uint32_t row = kUnattributedRow;
    uint32_t phase = kNoPhase;  // A label's number.
    uint32_t instance = Instances::kNone;
    uint32_t visit = Instances::kNone;  // These three are not inherited.
    uint32_t trait = kNoPhase;
    bool is_waiting = false;
    SharedBy shared_by = SharedBy::kNobody;
  };

  ItemVisitor(const Profile& profile, events::Labels& labels, const Monitor& monitor);

  State Enter(const Interval& interval, const State& parent);
  void Leave(const State& state, uint64_t self);

  // `own_crates` are the user's others. Arguments that cannot be read fail this, and not the walk.
  absl::StatusOr<ItemTimes> Finish(const std::set<std::string, std::less<>>& own_crates);

 private:
  static constexpr uint32_t kUnattributedRow = 0;
  static constexpr uint32_t kProfilerRow = 1;
  static constexpr uint32_t kWaitingRow = 2;
  static constexpr uint32_t kFrontEndRow = 3;  // These two hold SharedWork's until the end.
  static constexpr uint32_t kBackEndRow = 4;
  static constexpr uint32_t kNoPhase = UINT32_MAX;  // Outside every interval.

  enum class Role : uint8_t {
    kNone,
    kCollects,
    kResolves,
    kLists,
    kChecksTrait,
    kChecksImpl,
    kExpands
  };

  struct LabelFacts {
    Role role = Role::kNone;
    bool is_waiting = false;
    bool is_about_module = false;
    SharedBy shared_by = SharedBy::kNobody;
  };

  struct PhaseTime {
    uint32_t phase = 0;
    uint64_t time = 0;
  };

  struct Item {
    uint64_t time = 0;
    uint64_t entries = 0;
    // The back end's passes spell an instance in their own way, so they are counted apart.
    uint64_t instances = 0;
    uint64_t pass_instances = 0;
    uint64_t definition_time = 0;  // Self time that is neither an instance's nor the back end's.
    std::vector<PhaseTime> phases;
  };

  struct Mentioned {
    uint32_t row = kUnattributedRow;
    uint32_t instance = Instances::kNone;
  };

  void LearnFactsUpTo(uint32_t label);
  void ReadArgument(const Interval& interval, uint32_t kind, const State& parent, State& state);
  Mentioned MentionedBy(uint32_t mention, bool is_pass);
  uint32_t RowOf(std::string_view item);
  SummaryRow TakeRow(uint32_t row);
  std::vector<SummaryRow> ModuleRows();

  const Dialect* dialect_;
  const ItemRules* rules_ = dialect_->items;
  Metadata metadata_;
  events::Labels* labels_;
  Kinds kinds_{*dialect_, *labels_};
  absl::StatusOr<std::string> own_crate_;
  std::unique_ptr<ItemArguments> arguments_;
  uint32_t profiler_label_ = labels_->NumberOf(rules_->profiler_label);
  uint32_t query_kind_ = labels_->NumberOf(rules_->query_kind);
  uint32_t pass_kind_ = labels_->NumberOf(rules_->pass_kind);
  uint32_t pass_phase_ = labels_->NumberOf(rules_->pass_phase);
  std::vector<LabelFacts> facts_;     // By label.
  std::vector<Mentioned> mentioned_;  // By mention, once an event has it.
  ModuleNames modules_;               // The crate's own, as far as the profile shows them.
  StringPool names_;
  std::vector<Item> items_;
  Instances instances_;
  SharedWork shared_;
  std::vector<uint32_t> defined_rows_;  // The last first.
  absl::flat_hash_map<uint32_t, uint32_t> trait_of_row_;
  ItemTimes times_;
};

}  // namespace perfkit
