// Bencher's metric format: {"BENCHMARK": {"MEASURE": {"value": 88.0}}}.

#include "base/text/text.h"
#include "parsers/benchmarks/results.h"

namespace perfkit::benchmarks {
namespace {

// The format has no unit or direction, so they follow from the names that Bencher builds in.
Metric MetricOf(const std::string& name, const std::string& measure) {
  const std::string known = Lowercase(measure);
  Metric metric{.name = name, .measure = measure, .is_main = true};
  if (known == "latency") metric.unit = "ns";
  if (known == "build-time") metric.unit = "s";
  if (known == "file-size") metric.unit = "bytes";
  metric.is_exact = known == "file-size" || known == "instructions";
  metric.more_is_better = known.find("throughput") != std::string::npos ||
                          known.ends_with("per_second") || known.ends_with("per-second");
  return metric;
}

// Takes `{"KEY":` off the front of `text`, and gives the key.
std::string_view TakeFirstKey(std::string_view& text) {
  const auto take = [&](char expected) {
    text = Trimmed(text);
    const bool is_there = text.starts_with(expected);
    text = is_there ? text.substr(1) : "";
    return is_there;
  };
  if (!take('{') || !take('"')) return "";
  size_t end = 0;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  const std::string_view key = text.substr(0, end);
  text.remove_prefix(key.size());
  return take('"') && take(':') ? key : "";
}

}  // namespace

bool StartsAsBenchers(std::string_view head) {
  TakeFirstKey(head);
  TakeFirstKey(head);
  const std::string_view key = TakeFirstKey(head);
  return key == "value" || key == "lower_value" || key == "upper_value";
}

Results ReadBenchers(const JsonValue& json) {
  Results results{Harness::kBencher};
  for (const std::string& name : json.Keys()) {
    const JsonValue measures = json[name];
    for (const std::string& measure : measures.Keys()) {
      if (name.empty() || measure.empty())
        json.Reject("an object whose benchmarks and measures have names");
      results.figures.push_back({MetricOf(name, measure), measures[measure]["value"].Real()});
    }
  }
  return results;
}

}  // namespace perfkit::benchmarks
