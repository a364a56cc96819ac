#include "perfkit/pgo/result.h"

#include "analysis/results/parts.h"
#include "perfkit/pgo/pipeline.h"
#include "perfkit/pgo/toolchain.h"

namespace perfkit {
namespace {

Table BenchmarksOf(const PipelineResult& run) {
  const ColumnSpec wall{"wall_speedup", "", Measure::kReal};
  const ColumnSpec cpu{"cpu_speedup", "", Measure::kReal};
  const ColumnSpec counted{"instruction_speedup", "", Measure::kReal};
  return TableOf({{"name"}, wall, cpu, IdColumn("within_noise"), counted}, run.benchmarks,
                 [](const BenchmarkResult& each) {
                   if (each.instructions)
                     return Cells{each.name, std::nullopt, std::nullopt,
                                  each.instructions->within_noise, each.instructions->ratio};
                   if (!each.wall || !each.cpu) return Cells{each.name};
                   return Cells{each.name, each.wall->ratio, each.cpu->ratio,
                                each.wall->within_noise};
                 });
}

Table StaleFunctionsOf(const PipelineResult& run) {
  TableBuilder table(HeadedByKeys({{"component"},
                                   {"name"},
                                   CountColumn("count"),
                                   {"percent", "", Measure::kPercent},
                                   {"reason"}}));
  for (const auto& [component, stale] : run.fits) {
    for (const Staleness::Function& each : stale.functions)
      table.AddRow(
          {component, each.name, each.count, each.percent, each.is_gone ? "gone" : "changed"});
  }
  return std::move(table).Finish();
}

Table ProfilesOf(const PipelineResult& run) {
  return TableOf(
      {{"component"}, IdColumn("is_bolt"), {"path"}}, run.profiles,
      [](const auto& each) { return Cells{each.component, each.is_bolt, each.path.native()}; });
}

}  // namespace

Result ToResult(const Kept<MergeResult>& merge) {
  const auto skipped = [=] {
    return TableOf({{"path"}}, merge->skipped, [](const std::string& path) { return Cells{path}; });
  };
  return Result({.tables = {{"facts", [=] { return ToTable(*merge); }}, {"skipped", skipped}},
                 .describe = [=] { return Describe(*merge); },
                 .write_json = [=](Sink& sink) { return WriteMergeJson(*merge, sink); },
                 .diagnostics = merge->diagnostics});
}

Result ToResult(const Kept<PipelineResult>& run) {
  const auto facts = [=] { return OneRow({{ColumnSpec{"program"}, run->program.native()}}); };
  return Result({.tables = {{"benchmarks", [=] { return BenchmarksOf(*run); }},
                            {"profiles", [=] { return ProfilesOf(*run); }},
                            {"facts", facts},
                            {"stale", [=] { return StaleFunctionsOf(*run); }}},
                 .describe = [=] { return Describe(*run); },
                 .write_json = [=](Sink& sink) { return WritePipelineJson(*run, sink); },
                 .diagnostics = run->diagnostics,
                 .gates = run->gates});
}

Result ToResult(const Kept<Toolchains>& toolchains) {
  return Result({.tables = {{"rows", [=] { return ToTable(*toolchains); }}},
                 .describe = [=] { return Describe(*toolchains); },
                 .write_json = [=](Sink& sink) { return WriteToolchainsJson(*toolchains, sink); },
                 .diagnostics = toolchains->diagnostics});
}

}  // namespace perfkit
