// Reading gates, and showing their results.

#include "perfkit/analysis/gate.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/compare/gate_output.h"
#include "base/status.h"
#include "base/table/builder.h"
#include "model/figure.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

std::string_view NameOf(Gate::Kind kind) {
  return kind == Gate::Kind::kPercent ? "percent" : "count";
}

// Nothing for growth from 0.
std::optional<double> PercentOf(const GateResult& result) {
  return result.base == result.change ? 0.0 : PercentBetween(result.base, result.change);
}

}  // namespace

absl::StatusOr<Gate> Gate::Parse(std::string_view text, Kind kind) {
  const size_t equals = text.find('=');
  Gate gate{.kind = kind};
  if (equals != std::string_view::npos) gate.measure = Trimmed(text.substr(0, equals));
  std::string_view limit = Trimmed(text.substr(equals + 1));
  if (kind == Kind::kCount) {
    const auto count = ParseSize(limit);
    if (!count.ok()) {
      return InvalidArgument("'", text, "' is not a count such as 5000 or MEASURE=5k");
    }
    gate.limit = static_cast<double>(*count);
    return gate;
  }
  if (limit.ends_with('%')) limit.remove_suffix(1);
  gate.limit = ParseNumber<double>(Trimmed(limit)).value_or(-1);
  if (std::isfinite(gate.limit) && gate.limit >= 0) return gate;
  return InvalidArgument("'", text, "' is not a percentage such as 1.5 or MEASURE=2%");
}

std::string_view NameOf(GateVerdict verdict) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "inconclusive", "tripped"};
  return kNames.at(static_cast<size_t>(verdict));
}

std::optional<GateVerdict> VerdictOf(std::span<const GateResult> gates) {
  if (gates.empty()) return std::nullopt;
  return std::ranges::max_element(gates, {}, &GateResult::verdict)->verdict;
}

absl::Status RequireVerdict(std::span<const GateResult> gates) {
  if (gates.empty()) return InvalidArgument("a verdict is required, but there is no gate");
  const GateResult& worst = *std::ranges::max_element(gates, {}, &GateResult::verdict);
  if (worst.verdict != GateVerdict::kInconclusive) return absl::OkStatus();
  return FailedPrecondition("a verdict is required, but the gate is inconclusive: ", worst.message);
}

Table ToTable(std::span<const GateResult> gates) {
  TableBuilder table({{"measure", "Measure"},
                      {"region", "Region"},
                      {"verdict", "Verdict"},
                      {"kind", "Kind"},
                      {"limit", "Limit", Measure::kReal},
                      {"base", "Base", Measure::kReal},
                      {"change", "Change", Measure::kReal},
                      {"percent", "%", Measure::kPercent, true},
                      {"margin", "Margin", Measure::kReal},
                      {"more_runs", "More runs", Measure::kCount},
                      {"message", "Message"}});
  for (const GateResult& each : gates) {
    table.AddRow({each.gate.measure, each.region, NameOf(each.verdict), NameOf(each.gate.kind),
                  each.gate.limit, each.base, each.change, PercentOf(each), each.margin,
                  each.more_runs, each.message});
  }
  return std::move(table).Finish();
}

void WriteGateFields(JsonWriter& json, std::span<const GateResult> gates) {
  const std::optional<GateVerdict> verdict = VerdictOf(gates);
  json.Field("verdict", verdict ? std::optional(NameOf(*verdict)) : std::nullopt);
  json.Field("tripped", verdict == GateVerdict::kTripped);
  json.Key("gates").Objects(gates, [&](const GateResult& each) {
    json.Field("measure", each.gate.measure);
    json.Field("event", each.gate.measure);  // Release 0.1.0's name for it.
    json.Field("region", each.region);
    json.Field("verdict", NameOf(each.verdict));
    json.Field("tripped", each.verdict == GateVerdict::kTripped);
    json.Field("kind", NameOf(each.gate.kind));
    json.Field("limit", each.gate.limit);
    json.Key("base").Figure(each.base);
    json.Key("change").Figure(each.change);
    json.Field("percent", PercentOf(each));
    json.Field("margin", each.margin);
    json.Field("more_runs", each.more_runs);
    json.Field("message", each.message);
  });
}

Document::Facts DescribeGates(std::span<const GateResult> gates, GateVerdict least) {
  constexpr std::array kHeadings = {"Within the limit", "Inconclusive", "Over the limit"};
  Document::Facts facts;
  for (const GateResult& each : gates) {
    if (each.verdict < least) continue;
    const bool falls_short = each.verdict == GateVerdict::kTripped && each.change < each.base;
    facts.push_back(
        {falls_short ? "Under the limit" : kHeadings.at(static_cast<size_t>(each.verdict)),
         each.message});
  }
  return facts;
}

}  // namespace perfkit
