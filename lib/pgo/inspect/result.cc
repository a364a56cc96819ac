#include "pgo/inspect/result.h"

#include "analysis/compare/gate_output.h"
#include "analysis/results/parts.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

template <typename Function>
std::span<const Function> First(const std::vector<Function>& functions, size_t top) {
  return std::span(functions).first(top == 0 ? functions.size() : std::min(top, functions.size()));
}

std::vector<ColumnSpec> FunctionColumns() {
  return {{"name", "Function"},
          {"count", "Count", Measure::kCount},
          {"percent", "Share", Measure::kPercent}};
}

ColumnSpec Share(const char* key) { return {key, "", Measure::kPercent}; }
const char* ReasonOf(const Staleness::Function& function) {
  return function.is_gone ? "gone" : "changed";
}

void WriteFields(JsonWriter& json, const ProfiledFunction& function) {
  json.Field("name", function.name);
  json.Field("symbol", function.symbol);
  json.Field("count", function.count);
  json.Field("percent", function.percent);
}

Table FunctionsOf(const ProfileOverview& overview, size_t top) {
  TableBuilder table(FunctionColumns());
  for (const ProfiledFunction& each : First(overview.functions, top))
    table.AddRow({each.name, each.count, each.percent});
  return std::move(table).Finish();
}

Document Describe(const ProfileOverview& overview, size_t top) {
  Document::Facts facts = {{"Counts", FormatCount(overview.total_count)},
                           {"Functions that ran", FormatCount(overview.functions.size())}};
  if (overview.functions_reached)
    facts.back().value += Cat(" of ", FormatCount(*overview.function_count), " (",
                              FormatPercent(*overview.functions_reached), ")");
  if (overview.counters_reached)
    facts.push_back({"Counters that counted", FormatPercent(*overview.counters_reached)});
  if (overview.unknown_targets)
    facts.push_back({"Unknown call targets",
                     Cat(FormatPercent(*overview.unknown_targets), " of indirect calls")});
  return {{FunctionsOf(overview, top), std::move(facts)}};
}

absl::Status WriteJson(const ProfileOverview& overview, size_t top, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("total_count", overview.total_count);
    json.Field("function_count", overview.function_count);
    json.Field("functions_reached", overview.functions_reached);
    json.Field("counters_reached", overview.counters_reached);
    json.Field("unknown_targets", overview.unknown_targets);
    json.Key("functions")
        .Objects(First(overview.functions, top),
                 [&](const ProfiledFunction& each) { WriteFields(json, each); });
    WriteDiagnosticsField(json, overview.diagnostics);
  });
  return json.Finish();
}

std::optional<double> StaleIn(const ProfileComparison& comparison) {
  return comparison.stale ? std::optional(comparison.stale->percent) : std::nullopt;
}

Document Describe(const ProfileComparison& comparison, size_t top) {
  const std::optional<Staleness>& stale = comparison.stale;
  Document document{{Document::Facts{
      {"Overlap", FormatPercent(comparison.overlap)},
      {"Stale", stale ? Cat(FormatPercent(stale->percent), " of the base's counts, in ",
                            Counted(stale->functions.size(), "function"))
                      : "unknown for BOLT's profiles"}}}};
  if (stale && !stale->functions.empty())
    document.blocks.emplace_back(pgo::StaleTable(*stale, top));
  return document;
}

absl::Status WriteJson(const ProfileComparison& comparison, size_t top, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("overlap", comparison.overlap);
    json.Field("stale", StaleIn(comparison));
    pgo::WriteFunctions(json.Key("functions"), comparison.stale.value_or(Staleness()), top);
    WriteGateFields(json, comparison.gates);
    WriteDiagnosticsField(json, comparison.diagnostics);
  });
  return json.Finish();
}

}  // namespace

Table pgo::StaleTable(const Staleness& stale, size_t top) {
  std::vector<ColumnSpec> columns = FunctionColumns();
  columns.push_back({"reason", "Is"});
  TableBuilder table(columns);
  for (const Staleness::Function& each : First(stale.functions, top))
    table.AddRow({each.name, each.count, each.percent, ReasonOf(each)});
  return std::move(table).Finish();
}

void pgo::WriteFunctions(JsonWriter& json, const Staleness& stale, size_t top) {
  json.Objects(First(stale.functions, top), [&](const Staleness::Function& each) {
    WriteFields(json, each);
    json.Field("reason", ReasonOf(each));
  });
}

Result ToResult(const Kept<ProfileOverview>& overview, size_t top) {
  const auto facts = [=] {
    return OneRow({{CountColumn("total_count"), overview->total_count},
                   {CountColumn("function_count"), overview->function_count},
                   {Share("functions_reached"), overview->functions_reached},
                   {Share("counters_reached"), overview->counters_reached},
                   {Share("unknown_targets"), overview->unknown_targets}});
  };
  return Result(
      {.tables = {{"functions", [=] { return FunctionsOf(*overview, top); }}, {"facts", facts}},
       .describe = [=] { return Describe(*overview, top); },
       .write_json = [=](Sink& sink) { return WriteJson(*overview, top, sink); },
       .diagnostics = overview->diagnostics});
}

Result ToResult(const Kept<ProfileComparison>& comparison, size_t top) {
  const auto functions = [=] {
    return pgo::StaleTable(comparison->stale.value_or(Staleness()), top);
  };
  const auto facts = [=] {
    return OneRow(
        {{Share("overlap"), comparison->overlap}, {Share("stale"), StaleIn(*comparison)}});
  };
  return Result({.tables = {{"functions", functions}, {"facts", facts}},
                 .describe = [=] { return Describe(*comparison, top); },
                 .write_json = [=](Sink& sink) { return WriteJson(*comparison, top, sink); },
                 .diagnostics = comparison->diagnostics,
                 .gates = comparison->gates});
}

}  // namespace perfkit
