#include "analysis/summary/shares.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "model/build_terms.h"
#include "model/percent.h"

namespace perfkit {
namespace {

using Charge = Instances::Charge;
using Rows = std::vector<SummaryRow>;
using Times = std::vector<uint64_t>;

constexpr std::string_view kFrontEndPhase = "front end (estimated)";

Times WeightsOf(const std::vector<Charge>& charges) {
  Times weights;
  weights.reserve(charges.size());
  for (const Charge& charge : charges) weights.push_back(charge.weight);
  return weights;
}

uint64_t SumOf(const Times& values) {
  return std::accumulate(values.begin(), values.end(), uint64_t{0});
}

void AddPhase(SummaryRow& row, std::string_view phase, uint64_t time, bool is_estimated) {
  if (time == 0) return;
  row.Add({.time = time, .self_time = time, .estimated_time = is_estimated ? time : 0});
  row.phases.push_back({std::string(phase), time});
}

Times Share(const SummaryRow& shared, const Times& weights, std::string_view phase, Rows& items) {
  if (SumOf(weights) == 0) items.front().Add(shared);
  Times shares = Apportion(shared.self_time, weights);
  for (size_t row = 0; row < items.size(); ++row) AddPhase(items[row], phase, shares[row], true);
  return shares;
}

// Where passes are much of the work, or show what a warm build compiled again, the rest follows
// their times. Otherwise it follows the size of the code.
Times BackEndWeights(const SharedWork& work, const ItemRules& rules, const Rows& items) {
  Times weights(items.size());
  for (size_t row = 0; row < items.size(); ++row) {
    const auto pass = std::ranges::find(items[row].phases, rules.pass_phase, &Phase::name);
    if (pass != items[row].phases.end() && IsItemLabel(items[row].label))
      weights[row] = pass->self_time;
  }
  const uint64_t passes = SumOf(weights);
  const bool passes_tell =
      passes > 0 && (passes >= work.back_end.self_time / 2 || work.reused_cache);
  return passes_tell ? weights : WeightsOf(work.charges.by_item);
}

// One for each of `items`.
Rows Charged(const SharedWork& work, const ItemRules& rules, const std::vector<Charge>& charges,
             const Rows& items) {
  Times weights = WeightsOf(charges);
  weights.push_back(SumOf(WeightsOf(work.charges.by_item)) - SumOf(weights));  // Nobody's.
  const Times shares = Apportion(work.for_instances, weights);
  Rows rows(items.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    SummaryRow& row = rows[index];
    row.invocation_count = charges[index].all_instances;
    row.instance_count = charges[index].own_instances;
    AddPhase(row, "instantiation", charges[index].time, false);
    AddPhase(row, rules.estimated_phase, shares[index], true);
  }
  return rows;
}

}  // namespace

ItemRows ShareOut(const SharedWork& work, const ItemRules& rules, Rows items) {
  ItemRows rows{.generics = Charged(work, rules, work.charges.by_generic, items),
                .users = Charged(work, rules, work.charges.by_user, items)};
  Share(work.back_end, BackEndWeights(work, rules, items), rules.estimated_phase, items);
  // A warm build reads all its source, however little of it changed.
  const Times front_end =
      Share(work.front_end, work.reused_cache ? Times(items.size()) : work.definition_times,
            kFrontEndPhase, items);
  for (size_t index = 0; index < items.size(); ++index) {
    AddPhase(rows.users[index], "analysis", work.definition_times[index], false);
    AddPhase(rows.users[index], kFrontEndPhase, front_end[index], true);
    for (SummaryRow* row : {&rows.generics[index], &rows.users[index]}) {
      if (!row->phases.empty()) row->label = items[index].label;
    }
  }
  rows.items = std::move(items);
  for (Rows* each : {&rows.items, &rows.generics, &rows.users}) {
    std::erase_if(*each, [](const SummaryRow& row) { return row.phases.empty(); });
    each->shrink_to_fit();
  }
  return rows;
}

}  // namespace perfkit
