#include "pgo/inspect/fit.h"

#include <algorithm>

#include "analysis/compare/verdict.h"
#include "base/status.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"
#include "pgo/inspect/counts.h"

namespace perfkit::pgo {
namespace {

// Which of `function`'s counters counts the same as that of `other`.
std::optional<size_t> CounterLike(const FunctionCounts& function, const FunctionCounts& other,
                                  size_t index) {
  if (other.places.empty())
    return function.counters.size() == other.counters.size() ? std::optional(index) : std::nullopt;
  const auto found = std::ranges::lower_bound(function.places, other.places[index]);
  if (found == function.places.end() || *found != other.places[index]) return std::nullopt;
  return found - function.places.begin();
}

}  // namespace

Shapes ShapesIn(const ProfileCounts& counts) {
  Shapes shapes;
  for (const FunctionCounts& function : counts.functions)
    shapes[function.symbol].insert(function.shape);
  return shapes;
}

Staleness StalenessOf(const ProfileCounts& profile, const Shapes& code) {
  const uint64_t total = profile.Total();
  Staleness stale;
  uint64_t lost = 0;
  for (const FunctionCounts& function : profile.functions) {
    const auto named = code.find(function.symbol);
    const uint64_t count = function.Total();
    if (count == 0 || (named != code.end() && named->second.contains(function.shape))) continue;
    stale.functions.push_back(
        {{"", function.symbol, count, *PercentOf(count, total)}, named == code.end()});
    lost = SaturatingAdd(lost, count);
  }
  stale.percent = PercentOf(lost, total).value_or(0);
  std::ranges::sort(stale.functions, [](const auto& a, const auto& b) {
    return std::tie(b.count, a.symbol) < std::tie(a.count, b.symbol);
  });
  return stale;
}

absl::Status NameFunctions(Staleness& stale, const Environment& environment,
                           const ReadOptions& options) {
  std::vector<ProfiledFunction*> functions(stale.functions.size());
  std::ranges::transform(stale.functions, functions.begin(),
                         [](ProfiledFunction& each) { return &each; });
  return Demangle(functions, environment, options);
}

double OverlapOf(const ProfileCounts& base, const ProfileCounts& change) {
  std::map<std::pair<std::string_view, uint64_t>, const FunctionCounts*> of_base;
  for (const FunctionCounts& function : base.functions)
    of_base[{function.symbol, function.shape}] = &function;
  const auto base_total = static_cast<double>(base.Total());
  const auto change_total = static_cast<double>(change.Total());
  double shared = 0;
  for (const FunctionCounts& after : change.functions) {
    const auto found = of_base.find({after.symbol, after.shape});
    for (size_t i = 0; found != of_base.end() && i < after.counters.size(); ++i) {
      const std::optional<size_t> same = CounterLike(*found->second, after, i);
      if (!same) continue;
      shared += std::min(static_cast<double>(found->second->counters[*same]) / base_total,
                         static_cast<double>(after.counters[i]) / change_total);
    }
  }
  return std::min(100 * shared, 100.0);
}

std::string InWords(const Staleness& stale) {
  std::vector<std::string> names(stale.functions.size());
  std::ranges::transform(stale.functions, names.begin(), [](const ProfiledFunction& each) {
    return Cat(each.name, " (", FormatPercent(each.percent), ")");
  });
  if (names.empty()) return "all of the profile's counts fit";
  return Cat(FormatPercent(stale.percent), " of the profile's counts no longer fit, in ",
             SomeOf(names));
}

absl::StatusOr<std::vector<GateResult>> JudgeStaleness(const Staleness& stale, double limit,
                                                       const Diagnostics& diagnostics) {
  const Gate gate{"stale", Gate::Kind::kCount, limit};
  const auto read = [&](const Gate&) {
    return std::vector<Reading>{{.measure = gate.measure, .change = stale.percent}};
  };
  ASSIGN_OR_RETURN(std::vector<GateResult> results, JudgeGates({&gate, 1}, diagnostics, read));
  results.front().message = Cat(InWords(stale), "; the limit is ", limit, "%");
  return results;
}

}  // namespace perfkit::pgo
