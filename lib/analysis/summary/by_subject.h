// Puts each interval's self time on the nearest header, template or function around it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {

class SubjectVisitor {
  // Generics are the instances that code outside any template asks for, with all that they pull in.
  enum Table : uint8_t { kHeaders, kTemplates, kItems, kGenerics, kTableCount };

 public:
  struct State {
    std::array<uint32_t, kTableCount> rows{};
    uint8_t phase = 0;
    bool is_waiting = false;
  };

  SubjectVisitor(const Profile& profile, events::Labels& labels,
                 const std::vector<Grouping>& groupings);

  State Enter(const Interval& interval, const State& parent);
  void Leave(const State& state, uint64_t self);

  // In no order. `by` must be one of the groupings.
  absl::StatusOr<std::vector<SummaryRow>> Rows(Grouping by) const;

 private:
  static constexpr uint32_t kUnattributedRow = 0;
  static constexpr uint32_t kWaitingRow = 1;

  struct Sums {
    std::array<uint64_t, SubjectRules::kMostPhases> self_times{};
    uint64_t time = 0;
    uint64_t count = 0;
    uint64_t instances = 0;
    std::string location;
    bool is_shared =
        false;  // Code made for a family of templates, which is the generics' to share.
  };

  struct Rowset {
    StringPool names;
    std::vector<Sums> sums;  // Empty unless the table is wanted.
  };

  struct LabelFacts : SubjectRules::LabelFacts {
    bool is_waiting = false;
    bool is_wanted = false;
  };

  static Table TableOf(Grouping by);
  bool Wants(Table table) const { return !tables_[table].sums.empty(); }
  const LabelFacts& FactsOf(uint32_t label);
  void ReadArguments(const Interval& interval, Subject subject, State& state);
  void EnterItem(const Interval& interval, Subject subject, const NamedItem& item, State& state);
  Sums& EnterRow(Table table, std::string_view name, State& state);
  void ShareOutCode(std::vector<SummaryRow>& generics) const;

  const Dialect* dialect_;
  const SubjectRules* rules_ = dialect_->subjects;
  events::Labels* labels_;
  events::StringReader strings_;
  std::vector<LabelFacts> facts_;  // By label.
  std::array<Rowset, kTableCount> tables_;
  // How long each generic's row took to instantiate each family.
  std::map<std::string, std::map<uint32_t, uint64_t>> users_;
  std::string recent_argument_;
  std::optional<NamedItem> recent_item_;
};

}  // namespace perfkit
