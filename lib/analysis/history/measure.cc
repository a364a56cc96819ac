#include "analysis/history/measure.h"

#include <algorithm>

#include "analysis/compare/statistics.h"
#include "analysis/costs/folding.h"
#include "analysis/history/sources.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/machine.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "parsers/formats.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit::history {
namespace {

Sampled SampleOf(benchmarks::Results results) {
  return {.track = {results.harness},
          .figures = std::move(results.figures),
          .diagnostics = std::move(results.diagnostics)};
}

class Sampler {
 public:
  explicit Sampler(const ReadOptions& options) : options_(&options) {}

  absl::Status Add(Input input) {
    const auto* path = std::get_if<std::filesystem::path>(&input);
    if (path != nullptr && benchmarks::IsWorkFolder(*path)) {
      ASSIGN_OR_RETURN(benchmarks::Results results, benchmarks::ReadWorkFolder(*path, *options_));
      sampled_.push_back(SampleOf(std::move(results)));
      return absl::OkStatus();
    }
    const bool is_folder = path != nullptr && IsFolder(*path);
    if (path != nullptr && !is_folder && Exists(*path) && !IsRegularFile(*path)) {
      ASSIGN_OR_RETURN(input, OpenFile(*path, *options_));  // A pipe can be read only once.
    }
    const Content content = is_folder ? Content::kUnknown : PeekAtContent(input, *options_);
    if (content == Content::kBenchmarks) return AddBenchmarks(input);
    if (content == Content::kSavedCosts || (is_folder && IsCallgrindOutput(input, *options_)))
      return AddCosts({input});
    has_unknown_ |= !is_folder && content == Content::kUnknown;
    (content == Content::kCosts ? loose_costs_ : builds_).push_back(std::move(input));
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Sampled>> Finish() && {
    if (!loose_costs_.empty()) RETURN_IF_ERROR(AddCosts(loose_costs_));
    if (!builds_.empty()) {
      const absl::Status added = AddBuilds();
      if (has_unknown_ && absl::IsDataLoss(added))
        return Reworded(added, Prose(added,
                                     "; nor is it Valgrind's output, or the JSON of Google "
                                     "Benchmark, Bencher or a pipeline"));
      RETURN_IF_ERROR(added);
    }
    return std::move(sampled_);
  }

 private:
  absl::Status AddBenchmarks(const Input& input) {
    ASSIGN_OR_RETURN(const OpenedInput opened, OpenAndRecognise(input, *options_));
    if (opened.read_benchmarks == nullptr)
      return InFile(opened.source->name(), DataLoss("it changed as it was read"));
    ASSIGN_OR_RETURN(benchmarks::Results results,
                     benchmarks::Read(*opened.source, opened.read_benchmarks, options_->limits));
    sampled_.push_back(SampleOf(std::move(results)));
    return absl::OkStatus();
  }

  absl::Status AddBuilds() {
    ASSIGN_OR_RETURN(const ProfileSet set, ProfileSet::OpenAll(builds_, *options_));
    ASSIGN_OR_RETURN(sampled_.emplace_back(), SampleBuilds(set, *options_));
    return absl::OkStatus();
  }

  absl::Status AddCosts(const std::vector<Input>& inputs) {
    ASSIGN_OR_RETURN(const CostProfile profile, ReadCallgrind(inputs, *options_));
    ASSIGN_OR_RETURN(sampled_.emplace_back(), SampleCosts(profile));
    return absl::OkStatus();
  }

  const ReadOptions* options_;
  std::vector<Sampled> sampled_;
  std::vector<Input> loose_costs_;  // The processes and parts of one run.
  std::vector<Input> builds_;
  bool has_unknown_ = false;  // Among those.
};

// Stored text is UTF-8, and must match again when it is read.
Track TrackOf(Track track, const Labels& labels) {
  if (!labels.machine.empty()) track.machine = labels.machine;
  if (track.machine.empty()) track.machine = MachineName();
  if (!labels.toolchain.empty()) track.toolchain = labels.toolchain;
  return {track.harness, ToValidUtf8(labels.name), ToValidUtf8(track.machine),
          ToValidUtf8(track.toolchain)};
}

Metric Labelled(Metric metric, const Sampled& sampled, const std::string& own_name,
                const Labels& labels) {
  std::string name;
  for (const std::string& part : {labels.name, own_name, metric.name}) {
    if (!part.empty()) name += Cat(name.empty() ? "" : "/", part);
  }
  if (name.empty())
    name = sampled.track.harness == Harness::kBuild ? "build" : costs::RegionLabel("", true);
  metric.name = ToValidUtf8(name);
  metric.subject = ToValidUtf8(sampled.subject);
  metric.region = ToValidUtf8(metric.region);
  metric.more_is_better |=
      std::ranges::count(labels.more_is_better, Lowercase(metric.measure), Lowercase) > 0;
  return metric;
}

Measurement Combined(const Track& track, std::vector<Sampled> inputs, const Labels& labels) {
  Measurement measurement{.ledger = {.track = track, .runs = {{}}}};
  std::map<std::pair<std::string, std::string>, std::vector<double>> values;
  // Commands tell runs apart, but one alone keeps its series when its command changes.
  const bool is_alone = std::ranges::all_of(
      inputs, [&](const Sampled& each) { return each.subject == inputs.front().subject; });
  for (Sampled& input : inputs) {
    const std::string own_name = is_alone ? "" : input.subject;
    for (const Figure& figure : input.figures) {
      const Metric metric = Labelled(figure.metric, input, own_name, labels);
      std::vector<double>& repeats = values[metric.Key()];
      if (repeats.empty()) measurement.ledger.metrics.push_back(metric);
      repeats.push_back(figure.value);
    }
    if (input.detail) measurement.details[ToValidUtf8(own_name)] = *std::move(input.detail);
    Append(measurement.diagnostics, input.diagnostics);
  }
  for (const Metric& metric : measurement.ledger.metrics)
    measurement.ledger.runs[0].values.push_back(statistics::Median(values[metric.Key()]));
  return measurement;
}

}  // namespace

absl::StatusOr<std::vector<Measurement>> Measure(const std::vector<Input>& inputs,
                                                 const Labels& labels, const ReadOptions& options) {
  if (inputs.empty()) return InvalidArgument("there are no results to take");
  Sampler sampler(options);
  for (const Input& input : inputs) RETURN_IF_ERROR(sampler.Add(input));
  ASSIGN_OR_RETURN(std::vector<Sampled> sampled, std::move(sampler).Finish());
  std::map<Track, std::vector<Sampled>> by_track;
  for (Sampled& each : sampled) by_track[TrackOf(each.track, labels)].push_back(std::move(each));
  std::vector<Measurement> measurements;
  measurements.reserve(by_track.size());
  for (auto& [track, each] : by_track) {
    measurements.push_back(Combined(track, std::move(each), labels));
    for (const auto& [other, unused] : by_track) {
      if (other != track) measurements.back().ledger.runs.front().companions.push_back(other);
    }
  }
  return measurements;
}

}  // namespace perfkit::history
