// Simulated counts and their comparison.
#include "bytes.h"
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

}  // namespace

perfkit_status perfkit_costs_read(const char* const* paths, size_t path_count,
                                  const perfkit_source* const* sources, size_t source_count,
                                  const perfkit_options* options, perfkit_costs** costs,
                                  perfkit_error** error) {
  return Make(NAMED(costs), error, [&] {
    return Must(ReadCallgrind(InputsFrom(paths, path_count, sources, source_count),
                              Settings(options).ForReading()));
  });
}

void perfkit_costs_free(perfkit_costs* costs) { Free(costs); }

perfkit_status perfkit_costs_table(const perfkit_costs* costs, const char* name,
                                   const perfkit_options* options, perfkit_table** table,
                                   perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    return PickTable(ToResult(Use(NAMED(costs)), ViewFrom(Settings(options))), name);
  });
}

perfkit_status perfkit_costs_write(const perfkit_costs* costs, int32_t format,
                                   const perfkit_options* options, perfkit_sink* sink,
                                   perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    Print(ToResult(Use(NAMED(costs)), ViewFrom(settings)), format, settings, sink);
  });
}

perfkit_status perfkit_costs_compare(const perfkit_costs* base, const perfkit_costs* change,
                                     const perfkit_options* options, perfkit_result** result,
                                     perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const CostComparisonOptions compare{
        .gates = GatesFrom(settings),
        .removed = settings.Get<Options::List>(PERFKIT_OPTION_REMOVED),
        .monitor = settings.monitor()};
    const Result compared =
        ToResult(Must(CompareCostsWith(*Use(NAMED(base)), *Use(NAMED(change)), compare)),
                 ViewFrom(settings));
    Must(compared.MakeTable("rows"));  // An unknown event fails this call, not a later one.
    return CheckVerdict(compared, settings);
  });
}
