// Simulated counts and their comparison.
#include "bytes.h"
#include "gates.h"
#include "handles.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/parsers/callgrind.h"
#include "result.h"

using namespace perfkit;
using namespace perfkit::capi;

namespace {

CostView ViewFrom(const Settings& settings) {
  return {.event = settings.Get<std::string>(PERFKIT_OPTION_EVENT),
          .top = settings.Get<size_t>(PERFKIT_OPTION_TOP),
          .by_inclusive = settings.Get<bool>(PERFKIT_OPTION_BY_INCLUSIVE)};
}

Table TotalsOf(const CostSummary& summary) {
  size_t index = 0;
  return MakeTable(
      {Spec("event"), Spec("total", Measure::kCount)}, summary.events,
      [&](const std::string& event) { return TableRow{event, Integer(summary.totals[index++])}; });
}

Table RegionsOf(const CostSummary& summary) {
  std::vector<TableRow> rows;
  for (const CostSummary::Region& region : summary.regions) {
    for (size_t i = 0; i < summary.events.size(); ++i) {
      rows.push_back(
          {region.name, Integer(region.runs), summary.events[i], Integer(region.totals[i])});
    }
  }
  return MakeTable({Spec("region"), Spec("runs", Measure::kCount), Spec("event"),
                    Spec("total", Measure::kCount)},
                   rows);
}

// The result only borrows `costs`.
Result Show(const CostProfile& costs, const CostView& view) {
  return {
      .tables = {{"rows", [&costs, view] { return Must(ToTable(SummarizeCosts(costs), view)); }},
                 {"totals", [&costs] { return TotalsOf(SummarizeCosts(costs)); }},
                 {"regions", [&costs] { return RegionsOf(SummarizeCosts(costs)); }},
                 Named(costs.diagnostics)},
      .describe = [&costs, view] { return Must(Describe(costs, view)); },
      .write_json = [&costs](Sink& sink) { return WriteCostsJson(costs, sink); }};
}

}  // namespace

perfkit_status perfkit_costs_read(const char* const* paths, size_t path_count,
                                  const perfkit_source* const* sources, size_t source_count,
                                  const perfkit_options* options, perfkit_costs** costs,
                                  perfkit_error** error) {
  return Make(NAMED(costs), error, [&] {
    std::vector<CostInput> inputs;
    for (const std::string& path : Texts(path_count, NAMED(paths)))
      inputs.emplace_back(std::filesystem::path(path));
    for (const perfkit_source* source : Items(source_count, NAMED(sources)))
      inputs.emplace_back(Share(NAMED(source)));
    return Must(ReadCallgrind(inputs, Settings(options).ForReading()));
  });
}

void perfkit_costs_free(perfkit_costs* costs) { Free(costs); }

perfkit_status perfkit_costs_table(const perfkit_costs* costs, const char* name,
                                   const perfkit_options* options, perfkit_table** table,
                                   perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    return PickTable(name, Show(Use(NAMED(costs)), ViewFrom(Settings(options))).tables);
  });
}

perfkit_status perfkit_costs_write(const perfkit_costs* costs, int32_t format,
                                   const perfkit_options* options, perfkit_sink* sink,
                                   perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    Show(Use(NAMED(costs)), ViewFrom(settings)).Write(PrintOptionsFor(format, settings), sink);
  });
}

perfkit_status perfkit_costs_compare(const perfkit_costs* base, const perfkit_costs* change,
                                     const perfkit_options* options, perfkit_result** result,
                                     perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const CostView view = ViewFrom(settings);
    const auto comparison = Shared(
        Must(CompareCostsWith(Use(NAMED(base)), Use(NAMED(change)),
                              {.gates = GatesFrom(settings),
                               .removed = settings.Get<Options::List>(PERFKIT_OPTION_REMOVED),
                               .monitor = settings.monitor()})));
    return WithGates(
        {.tables = {Named("rows", Must(ToTable(*comparison, view))),
                    Named(comparison->diagnostics)},
         .describe = [=] { return Must(Describe(*comparison, view)); },
         .write_json = [=](Sink& sink) { return WriteCostComparisonJson(*comparison, sink); }},
        comparison->gates, settings);
  });
}
