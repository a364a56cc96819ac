#include <algorithm>
#include <limits>

#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "base/saturating.h"
#include "perfkit/analysis/cost_summary.h"

namespace perfkit {
namespace costs {
namespace {

class Summarizer {
 public:
  explicit Summarizer(const CostProfile& profile)
      : profile_(&profile),
        events_(profile.events),
        folded_(FoldNames(profile)),
        rows_(profile.functions.size()) {}

  CostSummary Summarize() && {
    summary_.events = events_.names();
    events_.Add(summary_.totals, profile_->totals);
    for (const RegionParts& region : GroupByRegion(*profile_)) {
      summary_.regions.push_back({.name = region.name, .runs = region.runs});
      for (const CostPart* part : region.parts) AddPart(*part);
      FinishRegion(summary_.regions.back());
    }
    return std::move(summary_);
  }

 private:
  struct Row {
    size_t region = std::numeric_limits<size_t>::max();
    size_t index = 0;
  };

  CostSummary::Function& RowOf(const CostPart::Function& function) {
    const FoldedName& folded = folded_[function.name];
    std::vector<CostSummary::Function>& functions = summary_.regions.back().functions;
    Row& row = rows_[folded.function];
    if (row.region != summary_.regions.size()) {
      row = {.region = summary_.regions.size(), .index = functions.size()};
      const FunctionName& name = profile_->functions[function.name];
      functions.push_back({.name = {name.object, name.file, std::string(folded.name)},
                           .inclusive = Costs(summary_.events.size())});
    }
    return functions[row.index];
  }

  // Deeper levels of recursion run inside the outermost, whose inclusive cost has them already.
  void AddPart(const CostPart& part) {
    events_.Add(summary_.regions.back().totals, part.totals);
    std::vector<uint32_t> deeper;
    for (uint32_t i = 0; i < part.functions.size(); ++i) {
      const CostPart::Function& function = part.functions[i];
      CostSummary::Function& row = RowOf(function);
      events_.Add(row.self, function.self);
      if (folded_[function.name].is_deeper) {
        deeper.push_back(i);
      } else {
        events_.Add(row.inclusive, function.inclusive);
      }
    }
    for (const CostPart::Call& call : part.calls) {
      uint64_t& calls = RowOf(part.functions[call.callee]).calls;
      calls = SaturatingAdd(calls, call.count);
    }
    // The exception: where counting began in mid-stack, the outermost level is not in the file.
    for (size_t event = 0; event < summary_.events.size() && !deeper.empty(); ++event) {
      const std::vector<uint64_t> uncalled = UncalledCosts(part, events_, event);
      for (const uint32_t i : deeper) {
        uint64_t& inclusive = RowOf(part.functions[i]).inclusive[event];
        inclusive = SaturatingAdd(inclusive, uncalled[i]);
      }
    }
  }

  static void FinishRegion(CostSummary::Region& region) {
    for (CostSummary::Function& function : region.functions) {
      for (size_t i = 0; i < region.totals.size(); ++i) {
        function.inclusive[i] =
            std::min(std::max(function.inclusive[i], function.self[i]), region.totals[i]);
      }
    }
    std::erase_if(region.functions, [](const auto& row) { return IsAllZero(row.inclusive); });
  }

  const CostProfile* profile_;
  Events events_;
  std::vector<FoldedName> folded_;
  std::vector<Row> rows_;
  CostSummary summary_;
};

}  // namespace
}  // namespace costs

CostSummary SummarizeCosts(const CostProfile& profile) {
  return costs::Summarizer(profile).Summarize();
}

}  // namespace perfkit
