// A pipeline's result, for people and for programs.

#include <algorithm>
#include <cmath>

#include "analysis/compare/gate_output.h"
#include "base/table/builder.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"
#include "perfkit/pgo/pipeline.h"
#include "pgo/inspect/result.h"
#include "pgo/merge/merge_report.h"
#include "pgo/pipeline/benchmark_record.h"
#include "pgo/pipeline/statistics.h"

namespace perfkit {
namespace {

using Step = PipelineResult::Step;

Document DescribePlan(const PipelineResult& result) {
  Document::Facts variables;
  for (const auto& [name, value] : result.variables) variables.push_back({name, value});
  Document document{{Document::Heading{"Variables"}, std::move(variables)}};
  for (const Step& step : result.plan) {
    Document::Facts actions;
    for (const std::string& action : step.actions)
      actions.push_back({Cat(actions.size() + 1), action});
    document.blocks.emplace_back(Document::Heading{step.title});
    document.blocks.emplace_back(std::move(actions));
  }
  return document;
}

Table CountTable(const PipelineResult& result) {
  TableBuilder table({{"name", "Benchmark"},
                      {"build", "Build"},
                      {"runs", "Runs", Measure::kCount},
                      {"instructions", "Instructions", Measure::kCount}});
  for (const BenchmarkResult& benchmark : result.benchmarks) {
    for (const auto& [build, runs] :
         {std::pair("baseline", &benchmark.baseline), {"optimized", &benchmark.optimized}}) {
      if (!runs->empty())
        table.AddRow({benchmark.name, build, runs->size(), pgo::MedianRun(*runs).instructions});
    }
  }
  return std::move(table).Finish();
}

bool IsCounted(const BenchmarkResult& benchmark) {
  const std::vector<BenchmarkRun>& runs =
      benchmark.baseline.empty() ? benchmark.optimized : benchmark.baseline;
  return !runs.empty() && runs.front().instructions > 0;
}

Table BenchmarkTable(const PipelineResult& result) {
  if (std::ranges::any_of(result.benchmarks, IsCounted)) return CountTable(result);
  TableBuilder table({{"name", "Benchmark"},
                      {"build", "Build"},
                      {"runs", "Runs", Measure::kCount},
                      {"wall_nanoseconds", "Median wall", Measure::kNanoseconds},
                      {"user_nanoseconds", "User", Measure::kNanoseconds},
                      {"system_nanoseconds", "System", Measure::kNanoseconds},
                      {"peak_memory_bytes", "Peak memory", Measure::kBytes}});
  for (const BenchmarkResult& benchmark : result.benchmarks) {
    for (const auto* runs : {&benchmark.baseline, &benchmark.optimized}) {
      if (runs->empty()) continue;
      const BenchmarkRun median = pgo::MedianRun(*runs);
      table.AddRow({benchmark.name, runs == &benchmark.baseline ? "baseline" : "optimized",
                    runs->size(), median.wall_nanoseconds, median.user_nanoseconds,
                    median.system_nanoseconds, median.peak_memory_bytes});
    }
  }
  return std::move(table).Finish();
}

std::string InWords(const Speedup& speedup) {
  const std::string ratio = Cat(Fixed(speedup.median_ratio, 2), "x");
  if (!speedup.median_low) return Cat(ratio, ", from too few runs to tell it from noise");
  const char* verdict = speedup.median_ratio > 1 ? "faster" : "slower";
  return Cat(ratio, " (95% interval ", Fixed(*speedup.median_low, 2), " to ",
             Fixed(*speedup.median_high, 2), "), ",
             speedup.within_noise ? "within noise" : verdict);
}

Table ProfileTable(const PipelineResult& result) {
  TableBuilder table({{"file_count", "Files", Measure::kCount},
                      {"raw_bytes", "Raw size", Measure::kBytes},
                      {"merged_bytes", "Merged size", Measure::kBytes},
                      {"path", "Profile"}});
  for (const PipelineResult::Profile& profile : result.profiles) {
    const MergeResult& merge = profile.merge;
    table.AddRow({merge.file_count, merge.raw_bytes, merge.merged_bytes, profile.path.native()});
  }
  return std::move(table).Finish();
}

Table StepTable(const PipelineResult& result) {
  TableBuilder table({{"title", "Step"}, {"nanoseconds", "Time", Measure::kNanoseconds}});
  for (const Step& step : result.steps) table.AddRow({step.title, step.nanoseconds});
  return std::move(table).Finish();
}

void WriteStrings(JsonWriter& json, const std::vector<std::string>& strings) {
  json.Array(strings, [&](const std::string& each) { json.Value(each); });
}

void WriteSpeedup(JsonWriter& json, const std::optional<Speedup>& speedup) {
  if (!speedup) {
    json.Value(std::nullopt);
    return;
  }
  json.Object([&] {
    json.Field("ratio", speedup->ratio);
    json.Field("low", speedup->low);
    json.Field("high", speedup->high);
    json.Field("within_noise", speedup->within_noise);
    json.Field("median_ratio", speedup->median_ratio);
    json.Field("median_low", speedup->median_low);
    json.Field("median_high", speedup->median_high);
  });
}

}  // namespace

Table ToTable(const PipelineResult& result) {
  if (!result.dry_run) return BenchmarkTable(result);
  TableBuilder table({{"title", "Step"}, {"action", "Action"}});
  for (const Step& step : result.plan) {
    for (const std::string& action : step.actions) table.AddRow({step.title, action});
  }
  return std::move(table).Finish();
}

Document Describe(const PipelineResult& result) {
  if (result.dry_run) return DescribePlan(result);
  Document document;
  Document::Facts speedups;
  for (const BenchmarkResult& benchmark : result.benchmarks) {
    if (benchmark.wall)
      speedups.push_back({Cat(benchmark.name, ", wall time"), InWords(*benchmark.wall)});
    if (benchmark.cpu)
      speedups.push_back({Cat(benchmark.name, ", CPU time"), InWords(*benchmark.cpu)});
    if (const std::optional<Speedup>& counted = benchmark.instructions) {
      const double ratio = counted->median_ratio;
      speedups.push_back(
          {Cat(benchmark.name, ", instructions"),
           Cat(Fixed(ratio, 3), "x, which is ", FormatPercent(100 * std::abs(1 - (1 / ratio))),
               ratio >= 1 ? " fewer" : " more")});
    }
  }
  Document::Facts products;
  if (!result.program.empty()) products.push_back({"Program", result.program});
  for (const auto& library : result.libraries) products.push_back({"Library", library});
  for (const std::string& location : result.published) products.push_back({"Published", location});

  if (!result.benchmarks.empty()) document.blocks.emplace_back(BenchmarkTable(result));
  if (!speedups.empty()) document.blocks.emplace_back(std::move(speedups));
  for (const auto& [component, stale] : result.fits) {
    constexpr size_t kMostListed = 10;
    document.blocks.emplace_back(
        Document::Facts{{Cat(component, ", stale"),
                         Cat(FormatPercent(stale.percent), " of the profile's counts")}});
    if (!stale.functions.empty()) document.blocks.emplace_back(pgo::StaleTable(stale, kMostListed));
  }
  if (!result.gates.empty())
    document.blocks.emplace_back(DescribeGates(result.gates, GateVerdict::kPassed));
  if (!result.profiles.empty()) document.blocks.emplace_back(ProfileTable(result));
  document.blocks.emplace_back(StepTable(result));
  if (!products.empty()) document.blocks.emplace_back(std::move(products));
  return document;
}

absl::Status WritePipelineJson(const PipelineResult& result, Sink& sink) {
  JsonWriter json(sink);
  const auto write_step = [&](const Step& step) {
    json.Field("title", step.title);
    WriteStrings(json.Key("actions"), step.actions);
    if (!result.dry_run) json.Field("nanoseconds", step.nanoseconds);
  };
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("dry_run", result.dry_run);
    json.Key("variables").Object([&] {
      for (const auto& [name, value] : result.variables) json.Field(name, value);
    });
    json.Key("plan").Objects(result.plan, write_step);
    json.Key("steps").Objects(result.steps, write_step);
    json.Key("profiles").Objects(result.profiles, [&](const PipelineResult::Profile& profile) {
      json.Field("component", profile.component);
      json.Field("kind", profile.is_bolt ? "bolt" : "pgo");
      json.Field("path", profile.path.native());
      pgo::WriteMergeFields(json, profile.merge);
    });
    json.Field("program",
               result.program.empty() ? std::nullopt : std::optional(result.program.native()));
    json.Key("benchmarks").Objects(result.benchmarks, [&](const BenchmarkResult& benchmark) {
      json.Field("name", benchmark.name);
      pgo::WriteRuns(json.Key("baseline"), benchmark.baseline);
      pgo::WriteRuns(json.Key("optimized"), benchmark.optimized);
      json.Field("interleaved", benchmark.interleaved);
      WriteSpeedup(json.Key("wall_speedup"), benchmark.wall);
      WriteSpeedup(json.Key("cpu_speedup"), benchmark.cpu);
      WriteSpeedup(json.Key("instruction_speedup"), benchmark.instructions);
    });
    json.Key("fits").Objects(result.fits, [&](const PipelineResult::Fit& fit) {
      json.Field("component", fit.component);
      json.Field("stale", fit.stale.percent);
      pgo::WriteFunctions(json.Key("functions"), fit.stale, 0);
    });
    WriteGateFields(json, result.gates);
    WriteStrings(json.Key("libraries"), {result.libraries.begin(), result.libraries.end()});
    WriteStrings(json.Key("published"), result.published);
    WriteDiagnosticsField(json, result.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
