#include "gates.h"

namespace perfkit::capi {

std::vector<Gate> GatesFrom(const Settings& settings) {
  std::vector<Gate> gates;
  if (const auto percent = settings.Get<std::optional<double>>(PERFKIT_OPTION_FAIL_ABOVE)) {
    gates.push_back({.limit = std::max(*percent, 0.0)});  // Only growth trips, whatever the limit.
  }
  for (const auto& [option, kind] : {std::pair(PERFKIT_OPTION_PERCENT_GATES, Gate::Kind::kPercent),
                                     std::pair(PERFKIT_OPTION_COUNT_GATES, Gate::Kind::kCount)}) {
    for (const std::string& text : settings.Get<Options::List>(option))
      gates.push_back(Must(Gate::Parse(text, kind)));
  }
  return gates;
}

Result WithGates(Result result, std::span<const GateResult> gates, const Settings& settings) {
  if (settings.Get<bool>(PERFKIT_OPTION_REQUIRE_VERDICT)) Must(RequireVerdict(gates));
  if (const auto verdict = VerdictOf(gates)) result.verdict = NameOf(*verdict);
  result.tables.push_back(Named("gates", ToTable(gates)));
  return result;
}

}  // namespace perfkit::capi
