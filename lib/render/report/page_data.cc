#include "render/report/page_data.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "absl/strings/str_join.h"
#include "analysis/dialects/dialect.h"
#include "analysis/summary/presenting.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"
#include "render/flame_frames.h"
#include "render/flame_picture.h"
#include "render/page.h"

namespace perfkit::report {
namespace {

template <typename T>
std::span<const T> First(const std::vector<T>& all, size_t count) {
  return std::span(all).first(std::min(all.size(), count));
}

std::string Sentence(std::string_view text) {
  constexpr size_t kLongest = 1200;
  return ShortenedTo(kLongest, text);
}

// Every share on the page is of `cost`.
void WriteWhole(JsonWriter& json, const BuildAnalysis& build) {
  const Summary* summary = build.summary();
  const Explanation* explanation = build.explained ? &build.explained->explanation : nullptr;
  const bool is_cpu_time = summary == nullptr || summary->cpu_time.has_value();
  uint64_t cost = explanation != nullptr && is_cpu_time ? explanation->cpu_time : 0;
  if (summary != nullptr) cost = std::max(cost, summary->cpu_time.value_or(summary->total_time));
  json.Field("compiler", summary != nullptr ? summary->compiler : explanation->compiler);
  json.Field("unit", summary != nullptr ? summary->unit.name : Unit().name);
  json.Field("cost", cost);
  json.Field("costName", is_cpu_time ? "CPU time" : TotalTimeName(summary->unit));
  json.Field("isEstimate", (summary != nullptr && summary->is_cpu_time_estimated) ||
                               (explanation != nullptr && explanation->is_cpu_time_estimated));
  json.Field("wall", explanation != nullptr ? explanation->wall_time : summary->wall_time);
}

void WriteFinding(JsonWriter& json, const Explanation::Finding& finding, const Grounds& grounds,
                  const Room& room) {
  json.Field("subject", Short(finding.subject));
  json.Field("problem", Sentence(finding.problem));
  json.Field("advice", Sentence(finding.advice));
  json.Field("location", Short(finding.location));
  json.Field("wall", finding.wall_saving);
  json.Field("cpu", finding.cpu_saving);
  json.Field("stepCount", grounds.steps.size());
  json.Key("steps").Array(First(grounds.steps, room.steps / 10), [&](const Grounds::Step& step) {
    json.Values(std::array<uint64_t, 2>{step.index, step.cpu_saving});
  });
  json.Field("by", NameOf(grounds.rows.by));
  json.Key("rows").Array(grounds.rows.names, [&](auto& name) { json.Value(Short(name)); });
}

void WriteExplanation(JsonWriter& json, const Explained& explained, const Room& room) {
  const Explanation& explanation = explained.explanation;
  std::vector<std::string> words;
  std::ranges::transform(explanation.command, std::back_inserter(words), ShellWord);
  json.Field("command", Short(absl::StrJoin(words, " ")));
  json.Field("tool", explained.build.tool);
  json.Field("cores", explanation.cores);
  json.Field("coresUsed", explanation.PercentOfCoresUsed());
  json.Field("pathTime", explanation.CriticalPathTime());
  json.Field("hasItems", explanation.has_items);
  size_t number = 0;
  json.Key("findings").Objects(First(explanation.findings, room.rows / 50), [&](auto& finding) {
    WriteFinding(json, finding, explained.grounds[number++], room);
  });
  json.Key("dependencies").Objects(First(explanation.dependencies, room.rows), [&](auto& each) {
    json.Field("name", Short(each.name));
    json.Field("location", Short(each.location));
    json.Field("pullsIn", each.pulls_in.size());
    json.Field("cpu", each.cpu_saving);
    json.Field("wall", each.wall_saving);
  });
  json.Field("editCount", explanation.headers.size());
  json.Key("edits").Objects(First(explanation.headers, room.rows), [&](auto& header) {
    json.Field("name", Short(header.name));
    json.Field("files", header.files);
    json.Field("cpu", header.cpu_time);
    json.Field("wall", header.wall_time);
  });
}

// Those that cast doubt come first.
void WriteWarnings(JsonWriter& json, Diagnostics diagnostics) {
  constexpr size_t kMost = 20;
  std::ranges::stable_sort(diagnostics, std::greater(), DoubtOf);
  json.Field("warningCount", diagnostics.size());
  json.Key("warnings").Objects(First(diagnostics, kMost), [&](const Diagnostic& diagnostic) {
    json.Field("text", Sentence(diagnostic.message));
    json.Field("isGrave", DoubtOf(diagnostic) != Doubt::kNone);
  });
}

void WriteFlameGraph(JsonWriter& json, const BuildAnalysis& build, const Room& room) {
  const bool has_crates = build.summary()->crates.size() > 1;
  const FrameChoice choice{std::max<size_t>(room.frames, 1), has_crates};
  json.Field("hasCrates", has_crates);
  WriteFlameData(json, build.base_tree ? DifferentialFrames(*build.base_tree, *build.tree, choice)
                                       : PlainFrames(*build.tree, choice));
}

}  // namespace

std::string Short(std::string_view name) {
  constexpr size_t kLongest = 240;
  return ShortenedTo(kLongest, name);
}

absl::StatusOr<std::string> DataFor(const BuildAnalysis& build, const Room& room) {
  return PageData([&](JsonWriter& json) {
    WriteWhole(json, build);
    if (build.explained) WriteExplanation(json, *build.explained, room);
    WriteWarnings(json, build.diagnostics);
    WriteSteps(json, build, room);
    WriteGroups(json, build, room);
    if (build.changes) json.Key("changes").Object([&] { WriteChanges(json, *build.changes); });
    if (build.summary() == nullptr) return;
    json.Key("artifacts")
        .Objects(First(build.summary()->artifact_sizes, room.rows), [&](auto& size) {
          json.Field("name", Short(size.label));
          json.Field("value", size.value);
          json.Field("isBytes", IsCountedInBytes(size.label));
        });
    if (build.tree) json.Key("flame").Object([&] { WriteFlameGraph(json, build, room); });
  });
}

}  // namespace perfkit::report
