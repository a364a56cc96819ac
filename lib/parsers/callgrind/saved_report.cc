#include "parsers/callgrind/saved_report.h"

#include <algorithm>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/json_reader.h"
#include "model/format_version.h"
#include "parsers/callgrind/inclusive.h"
#include "parsers/callgrind/part_builder.h"
#include "parsers/callgrind/run_folder.h"

namespace perfkit::callgrind {
namespace {

// The first event is the one that a gate takes by default, so their order matters.
std::vector<std::string> ReadEvents(const JsonValue& json, std::string_view text) {
  std::vector<std::string> events = json["totals"].Keys();
  if (events.empty() || events.size() > kMostEvents) {
    json["totals"].Reject(Cat("the counts of 1 to ", kMostEvents, " events"));
    return {};
  }
  if (!json["events"].is_present()) {  // Release 0.1.0 left it to the order of those keys.
    std::ranges::stable_sort(
        events, {}, [&](const std::string& name) { return text.find(Cat("\"", name, "\"")); });
    return events;
  }
  std::vector<std::string> listed = ReadTexts(json["events"]);
  if (!std::ranges::is_permutation(listed, events)) json["events"].Reject("the keys of totals");
  return listed;
}

std::optional<uint64_t> OptionalNumber(const JsonValue& json) {
  return json.is_present() ? std::optional(json.Unsigned()) : std::nullopt;
}

std::string TextOrEmpty(const JsonValue& json) { return json.is_present() ? json.Text() : ""; }

CostPart ReadHeader(const JsonValue& json) {
  CostPart part{.source = json["source"].Text(),
                .creator = TextOrEmpty(json["creator"]),
                .command = json["command"].Text(),
                .caches = TextOrEmpty(json["caches"]),
                .pid = OptionalNumber(json["pid"]),
                .part = OptionalNumber(json["part"]),
                .thread = OptionalNumber(json["thread"])};
  if (json["trigger"].is_present()) part.trigger = json["trigger"].Text();
  return part;
}

// Inclusive costs are worked out again, so that an edited file cannot contradict itself.
class PartReader {
 public:
  PartReader(std::vector<std::string> events, ProfileBuilder& profile)
      : events_(std::move(events)), profile_(&profile), sums_(events_.size()) {}

  absl::Status Add(const JsonValue& json) {
    body_.Start(events_.size());
    std::vector<uint32_t> functions;
    for (const JsonValue& item : json["functions"].Items()) {
      const auto [object, file, name] = ReadNameFields(item);
      ASSIGN_OR_RETURN(
          functions.emplace_back(),
          profile_->Function(profile_->Name(object), profile_->Name(file), profile_->Name(name)));
      body_.Enter(functions.back());
      AddCosts(body_.SelfCosts(), ReadCosts(item["self"]));
    }
    for (const JsonValue& call : json["calls"].Items()) AddCall(call, functions);

    CostPart part = ReadHeader(json);
    RETURN_IF_ERROR(body_.Finish(part));
    if (ReadCosts(json["totals"]) != part.totals) {
      json["totals"].Reject("the sum of the functions' own costs");
    }
    RETURN_IF_ERROR(json.status());
    AddCosts(sums_, part.totals);
    return profile_->AddPart(std::move(part), events_);
  }

  void CheckTotals(const JsonValue& totals) const {
    if (ReadCosts(totals) != sums_) totals.Reject("the sum of the parts' totals");
  }

 private:
  Costs ReadCosts(const JsonValue& json) const {
    Costs costs;
    for (const std::string& event : events_) costs.push_back(json[event].Unsigned());
    return costs;
  }

  void AddCall(const JsonValue& call, const std::vector<uint32_t>& functions) {
    const uint64_t caller = call["caller"].Unsigned();
    const uint64_t callee = call["callee"].Unsigned();
    if (std::max(caller, callee) >= functions.size()) {
      call.Reject("a call between two of the part's functions");
      return;
    }
    body_.Enter(functions[caller]);
    AddCosts(body_.AddCalls(functions[callee], call["count"].Unsigned()),
             ReadCosts(call["inclusive"]));
  }

  std::vector<std::string> events_;
  ProfileBuilder* profile_;
  PartBuilder body_{0};
  Costs sums_;
};

}  // namespace

absl::StatusOr<SavedReport> ReadSavedReport(const Source& source, const ReadOptions& options,
                                            ProfileBuilder& profile) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, source.name()));
  RETURN_IF_ERROR(CheckFormatVersion(json, source.name()));
  if (!json["parts"].is_present()) {
    return InFile(source.name(), DataLoss("this JSON is not what `valgrind report --json` prints; "
                                          "give that, a run's folder or Callgrind output"));
  }
  PartReader reader(ReadEvents(json, text), profile);
  const std::vector<JsonValue> parts = json["parts"].Items();
  if (parts.empty()) json["parts"].Reject("a list of one or more parts");
  RETURN_IF_ERROR(json.status());
  for (const JsonValue& part : parts) {
    RETURN_IF_ERROR(options.monitor.Check());
    RETURN_IF_ERROR(InFile(source.name(), reader.Add(part)));
  }
  reader.CheckTotals(json["totals"]);

  SavedReport report{.diagnostics = ReadDiagnosticsField(json)};
  if (json["run"].is_present()) report.run = ReadRecordFields(json["run"]);
  RETURN_IF_ERROR(json.status());
  return report;
}

}  // namespace perfkit::callgrind
