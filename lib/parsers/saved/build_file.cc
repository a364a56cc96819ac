#include "parsers/saved/build_file.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/string_pool.h"
#include "model/format_version.h"
#include "perfkit/base/compression.h"

namespace perfkit::saved {
namespace {

using Texts = std::vector<std::string>;

template <typename Enum>
std::string_view WordFor(Enum value, std::span<const std::string_view> words) {
  return words[static_cast<size_t>(value)];
}

void WriteOutline(JsonWriter& json, std::string_view key, const std::vector<SourceItem>& items) {
  if (items.empty()) return;
  json.Key(key).Objects(items, [&](const SourceItem& item) {
    json.Field("kind", WordFor(item.kind, SourceItem::kKindNames));
    json.Field("name", item.name);
    if (!item.trait.empty()) json.Field("trait", item.trait);
    json.Field("location", item.location);
    WriteOutline(json, "children", item.children);
  });
}

// Such as "0-412 415". A step has hundreds of headers, mostly in a row.
std::string FileIndexesText(const std::vector<uint32_t>& indexes) {
  std::string text;
  for (size_t first = 0, last = 0; first < indexes.size(); first = ++last) {
    while (last + 1 < indexes.size() && indexes[last + 1] == indexes[last] + 1) ++last;
    text +=
        Cat(first == 0 ? "" : " ", indexes[first], last == first ? "" : Cat("-", indexes[last]));
  }
  return text;
}

void WriteStepFields(JsonWriter& json, const RecordedStep& step) {
  json.Field("name", step.name);
  json.Field("kind", WordFor(step.kind, kStepKindNames));
  json.Field("package", step.package);
  json.Field("crate", step.crate.name);
  json.Field("version", step.crate.version);
  json.Field("role", step.crate.role);
  json.Field("own", step.is_own);
  json.Field("requested", step.is_requested);
  json.Field("location", step.location);
  json.Key("needs").Objects(step.needs, [&](const RecordedStep::Need& need) {
    json.Field("step", need.step);
    json.Field("early", need.is_early);
    if (need.line) json.Field("line", need.line);
    if (need.is_order_only) json.Field("order_only", true);
  });
  json.Field("round", step.round);
  json.Field("cause", WordFor(step.cause, kCauseNames));
  json.Field("reason", step.reason);
  json.Field("changed", step.changed);
  json.Field("cold_cache", step.had_cold_cache);
  json.Field("start", step.start);
  json.Field("wall_time", step.wall_time);
  json.Field("cpu_time", step.cpu_time);
  json.Field("cpu_time_is_estimated", step.is_cpu_time_estimated);
  json.Field("release", step.release);
  json.Field("peak_memory_bytes", step.peak_memory_bytes);
  json.Key("features").Values(step.features);
  json.Key("settings").Object([&] {
    for (const auto& [name, value] : step.settings) json.Field(name, value);
  });
  json.Key("programs").Values(step.programs);
  if (step.profile) {
    json.Key("profile").Object([&] {
      json.Field("file", step.profile->file);
      json.Field("start_time", step.profile->start_time);
      json.Field("process_id", step.profile->process_id);
    });
  }
  WriteOutline(json, "outline", step.outline);
  if (step.was_cached) json.Field("cached", true);
  if (!step.directory.empty()) json.Field("directory", step.directory);
  if (step.source) json.Field("source", step.source);
  if (!step.headers.empty()) json.Field("headers", FileIndexesText(step.headers));
}

void WriteLineFields(JsonWriter& json, const DependencyLine& line) {
  json.Field("name", line.name);
  json.Field("location", line.location);
  json.Field("mentions", line.mentions);
  json.Field("files", line.files);
  json.Field("first_mention", line.first_mention);
  json.Key("default_features").Values(line.default_features);
  json.Key("default_packages").Values(line.default_packages);
  json.Field("features_location", line.features_location);
  json.Field("has_uncounted_uses", line.has_uncounted_uses);
  json.Field("needed_elsewhere", line.is_needed_elsewhere);
}

template <typename Enum>
Enum ReadWord(const JsonValue& json, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, json.Text());
  if (found != words.end()) return static_cast<Enum>(found - words.begin());
  json.Reject("a word that this release knows");
  return Enum();
}

Texts ReadTexts(const JsonValue& json) {
  Texts texts;
  for (const JsonValue& item : json.Items()) texts.push_back(item.Text());
  return texts;
}

// No build takes this long, and it leaves room to add up the times of all steps.
uint64_t ReadTime(const JsonValue& json) {
  return json.Below(UINT64_MAX / RecordedBuild::kMostSteps, "under 100 hours");
}

uint64_t ReadProcessors(const JsonValue& json) {
  if (json.Unsigned() == 0) json.Reject("1 or more");
  return json.Unsigned();
}

std::vector<SourceItem> ReadOutline(const JsonValue& json, int depth) {
  std::vector<SourceItem> items;
  if (!json.is_present() || depth > kDeepestOutline) return items;
  for (const JsonValue& item : json.Items()) {
    items.push_back({.kind = ReadWord<SourceItem::Kind>(item["kind"], SourceItem::kKindNames),
                     .name = item["name"].Text(),
                     .trait = item["trait"].is_present() ? item["trait"].Text() : "",
                     .location = item["location"].Text(),
                     .children = ReadOutline(item["children"], depth + 1)});
  }
  return items;
}

std::vector<uint32_t> ReadFileIndexes(const JsonValue& json, size_t file_count) {
  std::vector<uint32_t> indexes;
  const std::string text = json.Text();
  for (const absl::string_view piece : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    const std::string_view range = ToStd(piece);
    const auto first = ParseNumber<uint32_t>(range.substr(0, range.find('-')));
    const auto last = ParseNumber<uint32_t>(range.substr(range.find('-') + 1));
    if (!first || !last || *last >= file_count || (!indexes.empty() && *first <= indexes.back())) {
      json.Reject("rising ranges of the files");
      return {};
    }
    for (uint32_t index = *first; index <= *last; ++index) indexes.push_back(index);
  }
  return indexes;
}

SourceFile ReadSourceFile(const JsonValue& json, size_t step_count) {
  SourceFile file{.path = json["path"].Text(), .is_own = json["own"].Boolean()};
  if (json["made_by"].is_present()) file.made_by = json["made_by"].Below(step_count, "a step");
  return file;
}

// `build` holds the lines and files, and the steps before this one.
RecordedStep ReadStep(const JsonValue& json, const RecordedBuild& build) {
  RecordedStep step{.name = json["name"].Text(),
                    .kind = ReadWord<StepKind>(json["kind"], kStepKindNames),
                    .crate = {json["crate"].Text(), json["version"].Text(), json["role"].Text()},
                    .package = json["package"].Text(),
                    .is_own = json["own"].Boolean(),
                    .is_requested = json["requested"].Boolean(),
                    .location = json["location"].Text(),
                    .round = json["round"].Unsigned(),
                    .cause = ReadWord<Cause>(json["cause"], kCauseNames),
                    .reason = json["reason"].Text(),
                    .changed = json["changed"].Text(),
                    .had_cold_cache = json["cold_cache"].Boolean(),
                    .start = ReadTime(json["start"]),
                    .wall_time = ReadTime(json["wall_time"]),
                    .cpu_time = ReadTime(json["cpu_time"]),
                    .is_cpu_time_estimated = json["cpu_time_is_estimated"].Boolean(),
                    .peak_memory_bytes = json["peak_memory_bytes"].Unsigned(),
                    .features = ReadTexts(json["features"]),
                    .programs = ReadTexts(json["programs"]),
                    .outline = ReadOutline(json["outline"], 0)};
  for (const JsonValue& need : json["needs"].Items()) {
    step.needs.push_back({.step = need["step"].Below(build.steps.size(), "an earlier step"),
                          .is_early = need["early"].Boolean(),
                          .is_order_only = need["order_only"].is_present()});
    if (!need["line"].is_present()) continue;
    step.needs.back().line = need["line"].Below(build.lines.size(), "one of the lines");
  }
  if (json["release"].is_present()) step.release = ReadTime(json["release"]);
  for (const std::string& name : json["settings"].Keys()) {
    step.settings[name] = json["settings"][name].Text();
  }
  if (const JsonValue profile = json["profile"]; profile.is_present()) {
    step.profile = {profile["file"].Text(), profile["start_time"].Unsigned(),
                    profile["process_id"].Unsigned()};
  }
  step.was_cached = json["cached"].is_present();
  if (json["directory"].is_present()) step.directory = json["directory"].Text();
  if (json["source"].is_present())
    step.source = json["source"].Below(build.files.size(), "one of the files");
  if (json["headers"].is_present())
    step.headers = ReadFileIndexes(json["headers"], build.files.size());
  return step;
}

DependencyLine ReadLine(const JsonValue& json) {
  return {.name = json["name"].Text(),
          .location = json["location"].Text(),
          .mentions = json["mentions"].Unsigned(),
          .files = json["files"].Unsigned(),
          .first_mention = json["first_mention"].Text(),
          .default_features = ReadTexts(json["default_features"]),
          .default_packages = ReadTexts(json["default_packages"]),
          .features_location = json["features_location"].Text(),
          .has_uncounted_uses = json["has_uncounted_uses"].Boolean(),
          .is_needed_elsewhere = json["needed_elsewhere"].Boolean()};
}

}  // namespace

absl::Status WriteBuild(const RecordedBuild& build, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field(kBuildKey, build.tool);
    json.Field("run_id", build.run_id);
    json.Key("command").Values(build.command);
    json.Field("start_time", build.start_time);
    json.Field("wall_time", build.wall_time);
    json.Field("cpu_time", build.cpu_time);
    json.Field("jobs", build.jobs);
    json.Field("processors", build.processors);
    json.Field("machine", build.machine);
    json.Field("toolchain", build.toolchain);
    json.Key("steps").Objects(build.steps, [&](const auto& step) { WriteStepFields(json, step); });
    json.Key("lines").Objects(build.lines, [&](const auto& line) { WriteLineFields(json, line); });
    json.Field("root", build.root);
    json.Key("files").Objects(build.files, [&](const SourceFile& file) {
      json.Field("path", file.path);
      json.Field("own", file.is_own);
      if (file.made_by) json.Field("made_by", file.made_by);
    });
  });
  return json.Finish();
}

absl::StatusOr<RecordedBuild> ReadBuild(SharedSource source, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  const std::string& name = input.source->name();
  ASSIGN_OR_RETURN(const std::string text, ReadText(*input.source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, name));
  RETURN_IF_ERROR(CheckFormatVersion(json, name));

  RecordedBuild build{.run_id = json["run_id"].Text(),
                      .tool = json[kBuildKey].Text(),
                      .command = ReadTexts(json["command"]),
                      .start_time = json["start_time"].Unsigned(),
                      .wall_time = ReadTime(json["wall_time"]),
                      .cpu_time = json["cpu_time"].Unsigned(),
                      .jobs = ReadProcessors(json["jobs"]),
                      .processors = ReadProcessors(json["processors"])};
  if (json["machine"].is_present()) {
    build.machine = json["machine"].Text();
    build.toolchain = json["toolchain"].Text();
  }
  for (const JsonValue& line : json["lines"].Items()) build.lines.push_back(ReadLine(line));
  const std::vector<JsonValue> steps = json["steps"].Items();
  if (steps.size() > RecordedBuild::kMostSteps) {
    json["steps"].Reject(Cat("at most ", Counted(RecordedBuild::kMostSteps, "step")));
  }
  if (json["files"].is_present()) {
    build.root = json["root"].Text();
    for (const JsonValue& file : json["files"].Items())
      build.files.push_back(ReadSourceFile(file, steps.size()));
  }
  RETURN_IF_ERROR(json.status());
  StringPool names;
  uint64_t header_bytes = 0;
  for (const JsonValue& step : steps) {
    if (names.Intern(step["name"].Text()) < build.steps.size())
      step["name"].Reject("unlike those before it");
    header_bytes +=
        build.steps.emplace_back(ReadStep(step, build)).headers.size() * sizeof(uint32_t);
    if (const uint64_t limit = options.limits.document_bytes; header_bytes > limit)
      return InFile(name,
                    OverLimit("the size of the steps' lists of headers", "document_bytes", limit));
  }
  RETURN_IF_ERROR(json.status());
  return build;
}

}  // namespace perfkit::saved
