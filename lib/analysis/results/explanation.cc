#include "absl/strings/str_join.h"
#include "analysis/results/parts.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {
namespace {

ColumnSpec TimeColumn(const char* key) { return {key, "", Measure::kNanoseconds}; }

std::string Listed(const std::vector<std::string>& names) { return absl::StrJoin(names, ", "); }

Table FindingsOf(const Explanation& explanation) {
  return TableOf({{"code"},
                  {"subject"},
                  {"location"},
                  TimeColumn("cpu_saving"),
                  TimeColumn("wall_saving"),
                  {"problem"},
                  {"advice"}},
                 explanation.findings, [](const Explanation::Finding& each) {
                   return Cells{each.code,        each.subject, each.location, each.cpu_saving,
                                each.wall_saving, each.problem, each.advice};
                 });
}

Table FactsOf(const Explanation& it) {
  return OneRow({{{"run_id"}, it.run_id},
                 {TimeColumn("wall_time"), it.wall_time},
                 {TimeColumn("cpu_time"), it.cpu_time},
                 {IdColumn("cpu_time_is_estimated"), it.is_cpu_time_estimated},
                 {CountColumn("cores"), it.cores},
                 {{"percent_cores_used", "", Measure::kPercent}, it.PercentOfCoresUsed()},
                 {IdColumn("has_items"), it.has_items},
                 {TimeColumn("replayed_wall_time"), it.replayed_wall_time},
                 {CountColumn("predicted_cores"), it.predicted_cores},
                 {TimeColumn("predicted_wall_time"), it.predicted_wall_time},
                 {TimeColumn("predicted_cpu_time"), it.predicted_cpu_time},
                 {TimeColumn("critical_path_time"), it.CriticalPathTime()}});
}

Table StepsOf(const Explanation& explanation) {
  return TableOf(
      {{"name"},
       {"kind"},
       {"package"},
       IdColumn("own"),
       TimeColumn("start"),
       TimeColumn("wall_time"),
       TimeColumn("cpu_time"),
       {"peak_memory_bytes", "", Measure::kBytes},
       TimeColumn("metadata_time"),
       TimeColumn("slack"),
       {"features"},
       {"cause"},
       {"reason"}},
      explanation.steps, [](const Explanation::Step& each) {
        return Cells{
            each.name,          each.kind,      each.package,          each.is_own,
            each.start,         each.wall_time, each.cpu_time,         each.peak_memory_bytes,
            each.metadata_time, each.slack,     Listed(each.features), each.cause,
            each.reason};
      });
}

Table NeedsOf(const Explanation& explanation) {
  TableBuilder table(HeadedByKeys({{"step"}, {"needs"}}));
  for (const Explanation::Step& step : explanation.steps) {
    for (const std::string& need : step.needs) table.AddRow({step.name, need});
  }
  return std::move(table).Finish();
}

Table CriticalPathOf(const Explanation& explanation) {
  return TableOf({{"name"}, TimeColumn("time")}, explanation.critical_path,
                 [](const Explanation::PathStep& each) { return Cells{each.name, each.time}; });
}

Table DependenciesOf(const Explanation& explanation) {
  return TableOf({{"name"},
                  {"location"},
                  TimeColumn("cpu_saving"),
                  TimeColumn("wall_saving"),
                  {"features"},
                  {"pulls_in"}},
                 explanation.dependencies, [](const Explanation::Dependency& each) {
                   return Cells{each.name,        each.location,         each.cpu_saving,
                                each.wall_saving, Listed(each.features), Listed(each.pulls_in)};
                 });
}

Table HeadersOf(const Explanation& explanation) {
  return TableOf({{"name"}, CountColumn("files"), TimeColumn("cpu_time"), TimeColumn("wall_time")},
                 explanation.headers, [](const Explanation::Header& each) {
                   return Cells{each.name, each.files, each.cpu_time, each.wall_time};
                 });
}

Table FreshOf(const Explanation& explanation) {
  return TableOf({{"name"}}, explanation.fresh,
                 [](const std::string& name) { return Cells{name}; });
}

}  // namespace

Result ToResult(const Kept<Explanation>& explanation, size_t top) {
  return Result({.tables = {{"findings", [=] { return FindingsOf(*explanation); }},
                            {"facts", [=] { return FactsOf(*explanation); }},
                            {"steps", [=] { return StepsOf(*explanation); }},
                            {"needs", [=] { return NeedsOf(*explanation); }},
                            {"critical_path", [=] { return CriticalPathOf(*explanation); }},
                            {"dependencies", [=] { return DependenciesOf(*explanation); }},
                            {"headers", [=] { return HeadersOf(*explanation); }},
                            {"fresh", [=] { return FreshOf(*explanation); }}},
                 .describe = [=] { return Describe(*explanation, top); },
                 .write_json = [=](Sink& sink) { return WriteExplanationJson(*explanation, sink); },
                 .diagnostics = explanation->diagnostics});
}

}  // namespace perfkit
