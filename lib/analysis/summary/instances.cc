#include "analysis/summary/instances.h"

#include <algorithm>

namespace perfkit {

std::pair<uint32_t, bool> Instances::NumberOf(size_t hash, uint32_t row, bool is_whole) {
  const auto [entry, is_new] = numbers_.try_emplace(hash, static_cast<uint32_t>(instances_.size()));
  if (is_new) instances_.push_back({.row = row, .is_whole = is_whole});
  return {entry->second, is_new};
}

uint32_t Instances::Visit(uint32_t instance, const Use& use, bool is_from_cache) {
  visits_.push_back({instance,
                     {use.exact, use.method},
                     use.body,
                     use.is_generic,
                     use.is_compiled,
                     is_from_cache});
  return static_cast<uint32_t>(visits_.size() - 1);
}

void Instances::AddCall(uint32_t visit, const Use& callee) {
  visits_[visit].calls.push_back({callee.exact, callee.method});
}

// For each visit, that of its caller. A call of a trait's method does not name the function that
// it leads to, so the latest open call of that name is taken, and failing that the visit before.
std::vector<uint32_t> Instances::FirstUsers() const {
  std::vector<uint32_t> callers;  // Of each call, until a visit answers it.
  absl::flat_hash_map<size_t, size_t> by_callee;
  absl::flat_hash_map<size_t, std::vector<size_t>> by_method;
  std::vector<uint32_t> users(visits_.size(), kNone);
  for (auto index = static_cast<uint32_t>(visits_.size()); index-- > 0;) {
    const Visited& visit = visits_[index];
    uint32_t& user = users[index];
    if (const auto call = by_callee.find(visit.key.exact); call != by_callee.end())
      user = std::exchange(callers[call->second], kNone);
    for (auto& open = by_method[visit.key.method]; user == kNone && !open.empty(); open.pop_back())
      user = std::exchange(callers[open.back()], kNone);
    if (user == kNone && index + 1 < visits_.size()) user = index + 1;
    for (const Key& call : visit.calls) {
      by_callee[call.exact] = callers.size();
      by_method[call.method].push_back(callers.size());
      callers.push_back(index);
    }
  }
  return users;
}

// Looking for callees takes time with the size of the body, and the median of a body's instances
// leaves the machine's noise out. What came from the cache is not compiled again, as a rule.
std::vector<uint64_t> Instances::Weights() const {
  absl::flat_hash_map<size_t, std::vector<uint64_t>> times;
  for (const Visited& visit : visits_) {
    if (visit.is_compiled && !visit.is_from_cache) times[visit.body].push_back(visit.self);
  }
  for (auto& [body, each] : times) std::ranges::sort(each);
  std::vector<uint64_t> weights;
  weights.reserve(visits_.size());
  for (const Visited& visit : visits_) {
    const bool counts = visit.is_compiled && !visit.is_from_cache;
    weights.push_back(counts ? times[visit.body][(times[visit.body].size() - 1) / 2] : 0);
  }
  return weights;
}

Instances::Charges Instances::Finish(const std::vector<bool>& is_own) const {
  // A closure has generic arguments even in a plain function.
  std::vector<bool> is_generic(is_own.size());
  for (const Visited& visit : visits_) {
    const Instance& instance = instances_[visit.instance];
    if (visit.is_generic && instance.is_whole) is_generic[instance.row] = true;
  }

  const std::vector<Charge> none(is_own.size());
  Charges charges{none, none, none};
  const std::vector<uint32_t> users = FirstUsers();
  const std::vector<uint64_t> weights = Weights();
  struct Payers {
    uint32_t generic = kNone;
    uint32_t user = kNone;
  };
  std::vector<Payers> payers(visits_.size());
  std::vector<bool> is_paid(instances_.size());
  for (size_t index = visits_.size(); index-- > 0;) {
    const Visited& visit = visits_[index];
    const Instance& instance = instances_[visit.instance];
    Payers& payer = payers[index];
    if (users[index] != kNone) payer = payers[users[index]];
    if (is_own[instance.row]) payer = {.user = instance.row};
    if (payer.generic == kNone && is_generic[instance.row]) payer.generic = instance.row;

    const auto charge = [&](std::vector<Charge>& all, uint32_t row) {
      if (row == kNone) return;
      all[row].time += is_paid[visit.instance] ? 0 : instance.time;
      all[row].weight += weights[index];
      all[row].all_instances += visit.is_compiled ? 1 : 0;
      all[row].own_instances +=
          visit.is_compiled && instance.is_whole && row == instance.row ? 1 : 0;
    };
    charge(charges.by_item, instance.row);
    charge(charges.by_generic, payer.generic);
    charge(charges.by_user, payer.user);
    is_paid[visit.instance] = true;
  }
  return charges;
}

}  // namespace perfkit
