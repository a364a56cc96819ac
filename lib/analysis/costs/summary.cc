#include "analysis/costs/summary.h"

#include <algorithm>
#include <limits>

#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "base/saturating.h"
#include "base/status.h"

namespace perfkit {
namespace costs {
namespace {

// A CostSummary::Function before it has its name.
struct Row {
  uint32_t function = 0;  // As in FoldedName.
  uint64_t calls = 0;
  Costs self;
  Costs inclusive;
};

// Those that tie with the last one listed stay, since their names decide among them.
void KeepCostliest(std::vector<Row>& rows, size_t event, const CostView& view) {
  if (view.top == 0 || view.top >= rows.size()) return;
  const auto cost_of = [&](const Row& row) {
    return (view.by_inclusive ? row.inclusive : row.self)[event];
  };
  std::vector<uint64_t> costs(rows.size());
  std::ranges::transform(rows, costs.begin(), cost_of);
  const auto least = costs.end() - static_cast<ptrdiff_t>(view.top);
  std::ranges::nth_element(costs, least);
  std::erase_if(rows, [&](const Row& row) { return cost_of(row) < *least; });
}

class Summarizer {
 public:
  explicit Summarizer(const CostProfile& profile)
      : profile_(&profile),
        events_(profile.events),
        folded_(FoldNames(profile)),
        row_indexes_(profile.functions.size(), kNoRow) {
    rows_.reserve(profile.functions.size());
  }

  Excerpt Summarize(size_t event, const CostView& view) {
    Excerpt excerpt{.summary = {.events = events_.names()}};
    events_.Add(excerpt.summary.totals, profile_->totals);
    for (const RegionParts& parts : GroupByRegion(*profile_)) {
      CostSummary::Region region{.name = parts.name, .runs = parts.runs};
      for (const CostPart* part : parts.parts) {
        events_.Add(region.totals, part->totals);
        AddPart(*part);
      }
      FinishRows(region.totals);
      excerpt.function_counts.push_back(rows_.size());
      KeepCostliest(rows_, event, view);
      region.functions = TakeRows();
      excerpt.summary.regions.push_back(std::move(region));
    }
    return excerpt;
  }

 private:
  static constexpr uint32_t kNoRow = std::numeric_limits<uint32_t>::max();

  uint32_t RowIndexOf(uint32_t function) {
    uint32_t& index = row_indexes_[function];
    if (index == kNoRow) {
      index = static_cast<uint32_t>(rows_.size());
      rows_.push_back({.function = function, .inclusive = Costs(events_.names().size())});
    }
    return index;
  }

  // Deeper levels of recursion run inside the outermost, whose inclusive cost has them already.
  void AddPart(const CostPart& part) {
    std::vector<uint32_t> indexes(part.functions.size());
    std::vector<uint32_t> deeper;
    for (uint32_t i = 0; i < part.functions.size(); ++i) {
      const CostPart::Function& function = part.functions[i];
      const FoldedName& folded = folded_[function.name];
      indexes[i] = RowIndexOf(folded.function);
      Row& row = rows_[indexes[i]];
      events_.Add(row.self, function.self);
      if (folded.is_deeper) {
        deeper.push_back(i);
      } else {
        events_.Add(row.inclusive, function.inclusive);
      }
    }
    for (const CostPart::Call& call : part.calls) {
      uint64_t& calls = rows_[indexes[call.callee]].calls;
      calls = SaturatingAdd(calls, call.count);
    }
    // The exception: where counting began in mid-stack, the outermost level is not in the file.
    for (size_t event = 0; event < events_.names().size() && !deeper.empty(); ++event) {
      const std::vector<uint64_t> uncalled = UncalledCosts(part, events_, event);
      for (const uint32_t i : deeper) {
        uint64_t& inclusive = rows_[indexes[i]].inclusive[event];
        inclusive = SaturatingAdd(inclusive, uncalled[i]);
      }
    }
  }

  void FinishRows(const Costs& totals) {
    for (Row& row : rows_) {
      row_indexes_[row.function] = kNoRow;
      for (size_t i = 0; i < totals.size(); ++i) {
        row.inclusive[i] = std::min(std::max(row.inclusive[i], row.self[i]), totals[i]);
      }
    }
    std::erase_if(rows_, [](const Row& row) { return IsAllZero(row.inclusive); });
  }

  std::vector<CostSummary::Function> TakeRows() {
    std::vector<CostSummary::Function> functions;
    functions.reserve(rows_.size());
    for (Row& row : rows_) {
      const FunctionName& name = profile_->functions[row.function];
      functions.push_back(
          {.name = {name.object, name.file, std::string(folded_[row.function].name)},
           .calls = row.calls,
           .self = std::move(row.self),
           .inclusive = std::move(row.inclusive)});
    }
    rows_.clear();
    return functions;
  }

  const CostProfile* profile_;
  Events events_;
  std::vector<FoldedName> folded_;
  std::vector<Row> rows_;              // Of the current region.
  std::vector<uint32_t> row_indexes_;  // For each of the profile's functions.
};

}  // namespace

absl::StatusOr<Excerpt> SummarizeFor(const CostProfile& profile, const CostView& view) {
  ASSIGN_OR_RETURN(const size_t event, FindEvent(Events(profile.events).names(), view.event));
  return Summarizer(profile).Summarize(event, view);
}

}  // namespace costs

CostSummary SummarizeCosts(const CostProfile& profile) {
  return costs::Summarizer(profile).Summarize(0, {.top = 0}).summary;
}

}  // namespace perfkit
