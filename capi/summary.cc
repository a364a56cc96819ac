// Summaries, diffs, aggregates and explanations.
#include "bytes.h"
#include "handles.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/explain.h"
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
  return {.by = settings.Choose(
              PERFKIT_OPTION_BY,
              {choice(Grouping::kLabel), choice(Grouping::kItem), choice(Grouping::kModule),
               choice(Grouping::kCrate), choice(Grouping::kThread), choice(Grouping::kMacro),
               choice(Grouping::kGeneric), choice(Grouping::kHeader), choice(Grouping::kTemplate),
               choice(Grouping::kFile)}),
          .threads = settings.Get<size_t>(PERFKIT_OPTION_THREADS),
          .monitor = settings.monitor(),
          .separate_runs = settings.Get<bool>(PERFKIT_OPTION_SEPARATE_RUNS),
          .own = settings.Get<bool>(PERFKIT_OPTION_OWN),
          .crates = settings.Get<Options::List>(PERFKIT_OPTION_CRATES)};
}

Result Show(const Kept<Summary>& summary, const Settings& settings) {
  const RowFilter filter{.top = settings.Get<size_t>(PERFKIT_OPTION_TOP),
                         .percent_above = settings.Get<double>(PERFKIT_OPTION_PERCENT_ABOVE),
                         .by_cpu_time = settings.Get<bool>(PERFKIT_OPTION_BY_CPU_TIME)};
  const bool may_cut = filter.top > 0 || filter.percent_above > 0;
  return may_cut ? ToResult(KeepTopRows(*summary, filter)) : ToResult(summary);
}

Result Compare(std::span<const Summary> base, std::span<const Summary> change,
               const Settings& settings) {
  SummaryDiff diff =
      Must(DiffRuns(base, change,
                    {.exclude = settings.Get<Options::List>(PERFKIT_OPTION_EXCLUDE),
                     .top = settings.Get<size_t>(PERFKIT_OPTION_TOP),
                     .removed = settings.Get<Options::List>(PERFKIT_OPTION_REMOVED),
                     .by_cpu_time = settings.Get<bool>(PERFKIT_OPTION_BY_CPU_TIME)}));
  Must(diff.Judge(GatesFrom(settings)));
  return CheckVerdict(ToResult(std::move(diff)), settings);
}

}  // namespace

perfkit_status perfkit_set_summarize(const perfkit_set* set, const perfkit_options* options,
                                     perfkit_summary** summary, perfkit_error** error) {
  return Make(NAMED(summary), error,
              [&] { return Must(Summarize(Use(NAMED(set)), SummaryOptions(Settings(options)))); });
}

perfkit_status perfkit_summary_read(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_summary** summary, perfkit_error** error) {
  return Make(NAMED(summary), error, [&] {
    return Must(ReadSummaryJson(Share(NAMED(source)), Settings(options).ForReading()));
  });
}

void perfkit_summary_free(perfkit_summary* summary) { Free(summary); }

perfkit_status perfkit_summary_table(const perfkit_summary* summary, const char* name,
                                     const perfkit_options* options, perfkit_table** table,
                                     perfkit_error** error) {
  return Make(NAMED(table), error,
              [&] { return PickTable(Show(Use(NAMED(summary)), Settings(options)), name); });
}

perfkit_status perfkit_summary_write(const perfkit_summary* summary, int32_t format,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    Print(Show(Use(NAMED(summary)), settings), format, settings, sink);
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

perfkit_status perfkit_summary_site(const perfkit_summary* summary, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const auto metric = Settings(options).Get<std::optional<double>>(PERFKIT_OPTION_METRIC);
    return ToResult(ToSiteSummary(*Use(NAMED(summary)), metric));
  });
}

perfkit_status perfkit_summary_diff(const perfkit_summary* base, const perfkit_summary* change,
                                    const perfkit_options* options, perfkit_result** result,
                                    perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    return Compare({&*Use(NAMED(base)), 1}, {&*Use(NAMED(change)), 1}, Settings(options));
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
    return ToResult(Must(AggregateRuns(runs)), settings.Get<size_t>(PERFKIT_OPTION_TOP));
  });
}

perfkit_status perfkit_set_explain(const perfkit_set* set, const perfkit_options* options,
                                   perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    ExplainOptions asked{.monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_CORES, asked.cores);
    settings.Read(PERFKIT_OPTION_WITHOUT, asked.without);
    settings.Read(PERFKIT_OPTION_TOUCH, asked.touch);
    settings.Read(PERFKIT_OPTION_CLEAN, asked.clean);
    settings.Read(PERFKIT_OPTION_THREADS, asked.threads);
    for (const std::string& text : settings.Get<Options::List>(PERFKIT_OPTION_WHAT_IF))
      asked.what_if.push_back(Must(WhatIf::Parse(text)));
    return ToResult(Must(Explain(Use(NAMED(set)), asked)),
                    settings.Get<size_t>(PERFKIT_OPTION_TOP));
  });
}
