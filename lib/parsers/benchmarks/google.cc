// What Google Benchmark writes with --benchmark_format=json.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/diagnostic_codes.h"
#include "parsers/benchmarks/results.h"

namespace perfkit::benchmarks {
namespace {

// Every other number of a run is a counter.
constexpr auto kOwnKeys = std::to_array<std::string_view>(
    {"family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads",
     "iterations", "real_time", "cpu_time"});

std::string TextOr(const JsonValue& json, const std::string& otherwise) {
  return json.is_present() ? json.Text() : otherwise;
}

bool IsSet(const JsonValue& flag) { return flag.is_present() && flag.Boolean(); }

double NanosecondsIn(const JsonValue& unit) {
  const std::map<std::string, double> known = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto found = known.find(TextOr(unit, "ns"));
  if (found != known.end()) return found->second;
  unit.Reject("ns, us, ms or s");
  return 1;
}

void AddRun(const JsonValue& run, const std::string& name, std::vector<Figure>& figures) {
  const bool is_by_clock = name.find("/real_time") != std::string::npos ||
                           name.find("/manual_time") != std::string::npos;
  for (const std::string measure : {"cpu_time", "real_time"}) {
    const double nanoseconds = run[measure].Real() * NanosecondsIn(run["time_unit"]);
    if (nanoseconds > 0x1p64) run[measure].Reject("a time");
    figures.push_back(
        {{name, measure, "ns", false, is_by_clock == (measure == "real_time")}, nanoseconds});
  }
  for (const std::string& key : run.Keys()) {
    if (!run[key].is_number() || std::ranges::count(kOwnKeys, key) > 0) continue;
    figures.push_back({{name, key, "", key.ends_with("_per_second")}, run[key].Real()});
  }
}

}  // namespace

bool StartsAsGoogles(std::string_view head) {
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  return has("\"benchmarks\"") && (has("\"context\"") || has("\"real_time\""));
}

Results ReadGoogles(const JsonValue& json) {
  Results results{Harness::kGoogleBenchmark};
  const std::vector<JsonValue> runs = json["benchmarks"].Items();
  std::set<std::string> taken;
  // A benchmark's repetitions may have been left out for their aggregates.
  for (const std::string_view wanted : {"", "median", "mean"}) {
    const std::set<std::string> earlier = taken;
    for (const JsonValue& run : runs) {
      const std::string name = TextOr(run["run_name"], run["name"].Text());
      if (TextOr(run["aggregate_name"], "") != wanted || earlier.contains(name)) continue;
      taken.insert(name);
      if (IsSet(run["error_occurred"])) {
        results.diagnostics.push_back(Diagnose("failed_benchmark", name, " failed: ",
                                               TextOr(run["error_message"], "it gave no reason")));
      } else if (!IsSet(run["skipped"])) {
        AddRun(run, name, results.figures);
      }
    }
  }
  return results;
}

}  // namespace perfkit::benchmarks
