#include "parsers/saved/ledger_file.h"

#include <algorithm>

#include "base/io/reading.h"
#include "model/format_version.h"
#include "perfkit/base/compression.h"

namespace perfkit::saved {
namespace {

Track ReadTrack(const JsonValue& json) {
  const auto* harness = std::ranges::find(kHarnessNames, json["harness"].Text());
  if (harness == kHarnessNames.end()) {
    json["harness"].Reject("one that this version knows");
    harness = kHarnessNames.begin();
  }
  return {static_cast<Harness>(harness - kHarnessNames.begin()), json["name"].Text(),
          json["machine"].Text(), json["toolchain"].Text()};
}

void WriteTrack(const Track& track, JsonWriter& json) {
  json.Field("harness", kHarnessNames.at(static_cast<size_t>(track.harness)));
  json.Field("name", track.name);
  json.Field("machine", track.machine);
  json.Field("toolchain", track.toolchain);
}

Metric ReadMetric(const JsonValue& json) {
  return {.name = json["name"].Text(),
          .measure = json["measure"].Text(),
          .unit = json["unit"].Text(),
          .more_is_better = json["more_is_better"].Boolean(),
          .is_main = json["main"].Boolean(),
          .is_exact = json["exact"].Boolean(),
          .subject = json["subject"].Text(),
          .region = json["region"].Text()};
}

Ledger::Run ReadRun(const JsonValue& json, size_t metrics) {
  Ledger::Run run{.stamp = {.id = json["id"].Text(),
                            .commit = json["commit"].Text(),
                            .branch = json["branch"].Text(),
                            .time = json["time"].Unsigned()},
                  .values = json["values"].Reals()};
  for (const JsonValue& parent : json["parents"].Items())
    run.stamp.parents.push_back(parent.Text());
  for (const JsonValue& track : OptionalItems(json["companions"]))
    run.companions.push_back(ReadTrack(track));
  if (run.values.size() > metrics) json["values"].Reject("no more than there are series");
  return run;
}

}  // namespace

absl::Status WriteLedger(const Ledger& ledger, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    WriteTrack(ledger.track, json);
    json.Key("series").Objects(ledger.metrics, [&](const Metric& metric) {
      json.Field("name", metric.name);
      json.Field("measure", metric.measure);
      json.Field("unit", metric.unit);
      json.Field("more_is_better", metric.more_is_better);
      json.Field("main", metric.is_main);
      json.Field("exact", metric.is_exact);
      json.Field("subject", metric.subject);
      json.Field("region", metric.region);
    });
    json.Key("runs").Objects(ledger.runs, [&](const Ledger::Run& run) {
      json.Field("id", run.stamp.id);
      json.Field("commit", run.stamp.commit);
      json.Key("parents").Values(run.stamp.parents);
      json.Field("branch", run.stamp.branch);
      json.Field("time", run.stamp.time);
      json.Key("values").Array(run.values, [&](double value) { json.Figure(value); });
      if (run.companions.empty()) return;
      json.Key("companions").Objects(run.companions, [&](const Track& track) {
        WriteTrack(track, json);
      });
    });
  });
  return json.Finish();
}

absl::StatusOr<Ledger> ReadLedger(SharedSource source, const ReadOptions& options) {
  const std::string name = source->name();
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  ASSIGN_OR_RETURN(const std::string text, ReadText(*input.source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, name));
  RETURN_IF_ERROR(CheckFormatVersion(json, name));
  Ledger ledger{ReadTrack(json)};
  for (const JsonValue& metric : json["series"].Items())
    ledger.metrics.push_back(ReadMetric(metric));
  for (const JsonValue& run : json["runs"].Items())
    ledger.runs.push_back(ReadRun(run, ledger.metrics.size()));
  if (ledger.runs.empty()) json["runs"].Reject("a list of one run or more");
  RETURN_IF_ERROR(json.status());
  return ledger;
}

}  // namespace perfkit::saved
