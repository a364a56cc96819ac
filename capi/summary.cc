// Summaries, diffs and aggregates.
#include "bytes.h"
#include "gates.h"
#include "handles.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/site_summary.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/parsers/saved_summary.h"
#include "result.h"

using namespace perfkit;
using namespace perfkit::capi;

namespace {

SummarizeOptions SummaryOptions(const Settings& settings) {
  const auto choice = [](Grouping by) { return std::pair(NameOf(by), by); };
  return {
      .by = settings.Choose(PERFKIT_OPTION_BY, {choice(Grouping::kLabel), choice(Grouping::kItem),
                                                choice(Grouping::kModule), choice(Grouping::kCrate),
                                                choice(Grouping::kThread)}),
      .threads = settings.Get<size_t>(PERFKIT_OPTION_THREADS),
      .monitor = settings.monitor()};
}

Table FactsOf(const Summary& summary) {
  return Facts({{Spec("unit"), summary.unit.name},
                {Spec("by"), std::string(NameOf(summary.grouping))},
                {summary.unit.CostColumn("total_time", ""), Integer(summary.total_time)},
                {summary.unit.CostColumn("wall_time", ""), Integer(summary.wall_time)},
                {Spec("event_count", Measure::kCount), Integer(summary.event_count)}});
}

Table SectionsOf(const Summary& summary) {
  return MakeTable({Spec("name"), summary.unit.CostColumn("value", "")}, summary.sections,
                   [](const Section& each) { return TableRow{each.name, Integer(each.value)}; });
}

Table ArtifactSizesOf(const Summary& summary) {
  return MakeTable(
      {Spec("label"), Spec("value", Measure::kCount)}, summary.artifact_sizes,
      [](const ArtifactSize& each) { return TableRow{each.label, Integer(each.value)}; });
}

Table CratesOf(const Summary& summary) {
  return MakeTable(
      {Spec("label"), Spec("name"), Spec("version"), Spec("role"), Spec("start_time", Measure::kId),
       summary.unit.CostColumn("wall_time", ""), summary.unit.CostColumn("total_time", "")},
      summary.crates, [](const CrateRun& run) {
        return TableRow{run.label,
                        run.crate.name,
                        run.crate.version,
                        run.crate.role,
                        Integer(run.start_time),
                        Integer(run.wall_time),
                        Integer(run.total_time)};
      });
}

Table PhasesOf(const Summary& summary) {
  std::vector<TableRow> rows;
  for (const SummaryRow& row : summary.rows) {
    for (const Phase& phase : row.phases)
      rows.push_back({row.label, phase.name, Integer(phase.self_time)});
  }
  return MakeTable({Spec("label"), Spec("phase"), summary.unit.CostColumn("self_time", "")}, rows);
}

Result Show(std::shared_ptr<const Summary> summary, const Settings& settings) {
  const RowFilter filter{.top = settings.Get<size_t>(PERFKIT_OPTION_TOP),
                         .percent_above = settings.Get<double>(PERFKIT_OPTION_PERCENT_ABOVE)};
  if (filter.top > 0 || filter.percent_above > 0) summary = Shared(KeepTopRows(*summary, filter));
  return {.tables = {{"rows", [=] { return ToTable(*summary); }},
                     {"facts", [=] { return FactsOf(*summary); }},
                     {"sections", [=] { return SectionsOf(*summary); }},
                     {"artifact_sizes", [=] { return ArtifactSizesOf(*summary); }},
                     {"crates", [=] { return CratesOf(*summary); }},
                     {"phases", [=] { return PhasesOf(*summary); }},
                     {"diagnostics", [=] { return DiagnosticsTable(summary->diagnostics); }}},
          .describe = [=] { return Describe(*summary); },
          .write_json = [=](Sink& sink) { return WriteSummaryJson(*summary, sink); }};
}

Table FactsOf(const SummaryDiff& diff) {
  const Change& total = diff.total_time;
  return Facts({{Spec("unit"), diff.unit.name},
                {diff.unit.CostColumn("base_total_time", ""), Integer(total.base)},
                {diff.unit.CostColumn("change_total_time", ""), Integer(total.change)},
                {Spec("percent", Measure::kPercent), Maybe(total.Percent())},
                {Spec("within_noise", Measure::kId), Integer(total.within_noise)}});
}

Result Compare(std::span<const Summary> base, std::span<const Summary> change,
               const Settings& settings) {
  SummaryDiff judged =
      Must(DiffRuns(base, change,
                    {.exclude = settings.Get<Options::List>(PERFKIT_OPTION_EXCLUDE),
                     .top = settings.Get<size_t>(PERFKIT_OPTION_TOP),
                     .removed = settings.Get<Options::List>(PERFKIT_OPTION_REMOVED)}));
  Must(judged.Judge(GatesFrom(settings)));
  const auto diff = Shared(std::move(judged));
  return WithGates({.tables = {{"rows", [=] { return ToTable(*diff); }},
                               Named("facts", FactsOf(*diff)),
                               Named(diff->diagnostics)},
                    .describe = [=] { return Describe(*diff); },
                    .write_json = [=](Sink& sink) { return WriteDiffJson(*diff, sink); }},
                   diff->gates, settings);
}

}  // namespace

perfkit_status perfkit_set_summarize(const perfkit_set* set, const perfkit_options* options,
                                     perfkit_summary** summary, perfkit_error** error) {
  return Make(NAMED(summary), error, [&] {
    return Shared(Must(Summarize(Use(NAMED(set)), SummaryOptions(Settings(options)))));
  });
}

perfkit_status perfkit_summary_read(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_summary** summary, perfkit_error** error) {
  return Make(NAMED(summary), error, [&] {
    return Shared(Must(ReadSummaryJson(Share(NAMED(source)), Settings(options).ForReading())));
  });
}

void perfkit_summary_free(perfkit_summary* summary) { Free(summary); }

perfkit_status perfkit_summary_table(const perfkit_summary* summary, const char* name,
                                     const perfkit_options* options, perfkit_table** table,
                                     perfkit_error** error) {
  return Make(NAMED(table), error,
              [&] { return PickTable(name, Show(Use(NAMED(summary)), Settings(options)).tables); });
}

perfkit_status perfkit_summary_write(const perfkit_summary* summary, int32_t format,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    Show(Use(NAMED(summary)), settings).Write(PrintOptionsFor(format, settings), sink);
  });
}

perfkit_status perfkit_summary_write_site_json(const perfkit_summary* summary,
                                               const perfkit_options* options, perfkit_sink* sink,
                                               perfkit_error** error) {
  return Guard(error, [&] {
    const auto metric = Settings(options).Get<std::optional<double>>(PERFKIT_OPTION_METRIC);
    const SiteSummary site = ToSiteSummary(*Use(NAMED(summary)), metric);
    Use(NAMED(sink)).Receive([&](Sink& out) { Must(WriteSiteSummaryJson(site, out)); });
  });
}

perfkit_status perfkit_summary_diff(const perfkit_summary* base, const perfkit_summary* change,
                                    const perfkit_options* options, perfkit_result** result,
                                    perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    return Compare({Use(NAMED(base)).get(), 1}, {Use(NAMED(change)).get(), 1}, Settings(options));
  });
}

perfkit_status perfkit_set_diff(const perfkit_set* base, const perfkit_set* change,
                                const perfkit_options* options, perfkit_result** result,
                                perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const auto before = Must(SummarizeRuns(Use(NAMED(base)), SummaryOptions(settings)));
    const auto after = Must(SummarizeRuns(Use(NAMED(change)), SummaryOptions(settings)));
    return Compare(before, after, settings);
  });
}

perfkit_status perfkit_set_aggregate(const perfkit_set* set, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const auto runs = Must(SummarizeRuns(Use(NAMED(set)), SummaryOptions(settings)));
    const auto aggregate = Shared(Must(AggregateRuns(runs)));
    const auto top = settings.Get<size_t>(PERFKIT_OPTION_TOP);
    return Result{
        .tables = {{"rows", [=] { return ToTable(*aggregate, top); }},
                   Named(aggregate->diagnostics)},
        .describe = [=] { return Describe(*aggregate, top); },
        .write_json = [=](Sink& sink) { return WriteAggregateJson(*aggregate, sink, top); }};
  });
}
