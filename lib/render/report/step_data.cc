// The steps of the timeline, and the crates or files that they compile.

#include <algorithm>
#include <map>

#include "model/build_terms.h"
#include "render/report/page_data.h"
#include "render/tree_shape.h"

namespace perfkit::report {
namespace {

using Need = RecordedStep::Need;

// For each step, the index of the run that is its profile. Namesakes pair up by their starts.
std::vector<std::optional<size_t>> RunsOfSteps(const RecordedBuild& build,
                                               const std::vector<CrateRun>& runs) {
  std::multimap<Crate, size_t> by_crate;
  std::map<uint64_t, size_t> by_start;
  for (size_t run = 0; run < runs.size(); ++run) {
    by_crate.emplace(runs[run].crate, run);
    by_start.emplace(runs[run].start_time, run);
  }
  std::vector<std::optional<size_t>> found(build.steps.size());
  for (size_t index = 0; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    const auto same =
        by_start.find(step.profile ? step.profile->start_time : build.start_time + step.start);
    if (build.ContinuesRun(index) && index > 0) {
      found[index] = found[index - 1];
    } else if (same != by_start.end() && by_crate.count(step.crate) != 1) {
      found[index] = same->second;
    } else if (by_crate.contains(step.crate) && (step.profile || build.run_id.empty())) {
      found[index] = by_crate.find(step.crate)->second;
    }
  }
  return found;
}

void WriteRuns(JsonWriter& json, const Summary& summary, const Room& room) {
  std::vector<uint64_t> costs;
  costs.reserve(summary.crates.size());
  for (const CrateRun& run : summary.crates)
    costs.push_back(summary.cpu_time ? run.cpu_time : run.total_time);
  json.Field("runCount", costs.size());
  json.Key("runs").Objects(HeaviestNodes(costs, room.steps), [&](size_t index) {
    const CrateRun& run = summary.crates[index];
    json.Field("id", index);
    json.Field("name", Short(run.label));
    json.Field("own", run.is_own);
    json.Field("cost", costs[index]);
    json.Field("wall", run.wall_time);
    json.Field("front", SectionTime(run.sections, kFrontendSection));
    json.Field("back", SectionTime(run.sections, kBackendSection));
    json.Field("linker", SectionTime(run.sections, kLinkerSection));
    json.Key("frames").Values(
        std::array{Short(run.crate.Label()), Short(WithoutVersion(run.crate).Label())});
  });
}

uint64_t ReadyTime(const RecordedBuild& build, const Need& need) {
  const RecordedStep& step = build.steps[need.step];
  return need.is_early && step.release ? step.start + *step.release : step.end();
}

// The latest first. An odd number is a need of the metadata alone, and its half is the step.
void WriteNeeds(JsonWriter& json, const RecordedBuild& build, std::vector<Need> needs,
                size_t most) {
  std::erase_if(needs, [&](const Need& need) { return build.steps[need.step].is_fresh(); });
  std::ranges::stable_sort(needs, std::greater(),
                           [&](const Need& need) { return ReadyTime(build, need); });
  json.Field("needCount", needs.size());
  needs.resize(std::min(needs.size(), most));
  json.Key("needs").Array(needs, [&](const Need& need) {
    json.Value((2 * need.step) + (need.is_early && build.steps[need.step].release ? 1 : 0));
  });
}

// The most needs that each step may list, for all to fit.
size_t MostNeeds(const RecordedBuild& build, size_t room) {
  size_t most = build.steps.size();
  const auto total = [&] {
    size_t sum = 0;
    for (const RecordedStep& step : build.steps) sum += std::min(step.needs.size(), most);
    return sum;
  };
  while (most > 1 && total() > room) most /= 2;
  return most;
}

}  // namespace

void WriteSteps(JsonWriter& json, const BuildAnalysis& analysis, const Room& room) {
  const Summary* summary = analysis.summary();
  if (summary != nullptr) WriteRuns(json, *summary, room);
  if (!analysis.explained) return;
  const auto& [explanation, build, grounds] = *analysis.explained;
  const auto runs = RunsOfSteps(build, summary != nullptr ? summary->crates : Summary().crates);
  std::map<std::string_view, std::optional<uint64_t>> slack;
  for (const Explanation::Step& step : explanation.steps) slack[step.name] = step.slack;
  std::map<std::string_view, uint64_t> on_path;
  for (const auto& [name, time] : explanation.critical_path) on_path[name] = time;

  std::vector<size_t> ran;
  std::vector<uint64_t> weights;
  for (size_t index = 0; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    if (step.is_fresh()) continue;
    ran.push_back(index);
    weights.push_back(on_path.contains(step.name) ? UINT64_MAX : step.wall_time);
  }
  const size_t most_needs = MostNeeds(build, room.needs);
  json.Field("stepCount", ran.size());
  json.Key("steps").Objects(HeaviestNodes(weights, room.steps), [&](size_t place) {
    const RecordedStep& step = build.steps[ran[place]];
    json.Field("id", ran[place]);
    json.Field("name", Short(step.name));
    if (step.source) json.Field("source", Short(step.crate.Label()));
    json.Field("kind", kStepKindNames.at(static_cast<size_t>(step.kind)));
    json.Field("own", step.is_own);
    json.Field("start", step.start);
    json.Field("wall", step.wall_time);
    json.Field("cpu", step.cpu_time);
    json.Field("memory", step.peak_memory_bytes);
    json.Field("slack", slack[step.name]);
    if (step.release) json.Field("release", step.release);
    if (step.cause != Cause::kNew && !step.reason.empty()) json.Field("reason", Short(step.reason));
    if (runs[ran[place]]) json.Field("run", runs[ran[place]]);
    if (on_path.contains(step.name)) json.Field("onPath", on_path[step.name]);
    WriteNeeds(json, build, step.needs, most_needs);
  });
}

}  // namespace perfkit::report
