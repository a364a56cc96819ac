#include "perfkit/model/metadata.h"

#include <limits>
#include <string_view>

#include "model/metadata_json.h"

namespace perfkit {
namespace {

Counter ReadCounter(const JsonValue& json) {
  Counter counter{.name = json["name"].Text(), .units = {}};
  if (!json["units"].is_present()) return counter;
  for (const JsonValue& unit : json["units"].Items()) {
    if (const std::vector<JsonValue> pair = unit.Items(); pair.size() == 2) {
      counter.units.emplace_back(pair[0].Text(), pair[1].Unsigned());
    } else {
      unit.Reject("a name and a size");
    }
  }
  return counter;
}

}  // namespace

Unit Counter::unit() const {
  if (name == Counter().name) return {};
  for (const auto& [unit_name, size] : units) {
    if (size == 1 && unit_name != Unit().name) return {unit_name};
  }
  return {name.substr(0, name.find_first_of(":-"))};
}

std::string Metadata::CrateName() const {
  for (const std::string_view flag : {" --crate-name ", " --crate-name="}) {
    if (const size_t found = cmd.find(flag); found != std::string::npos) {
      const size_t start = found + flag.size();
      return cmd.substr(start, cmd.find(' ', start) - start);
    }
  }
  return {};
}

void WriteMetadata(JsonWriter& json, const Metadata& metadata) {
  json.Object([&] {
    json.Field("start_time", metadata.start_time);
    json.Field("process_id", metadata.process_id);
    json.Field("cmd", metadata.cmd);
    json.Key("counter").Object([&] {
      json.Field("name", metadata.counter.name);
      json.Key("units").Array(metadata.counter.units, [&](const auto& unit) {
        json.Array([&] {
          json.Value(unit.first);
          json.Value(unit.second);
        });
      });
    });
  });
}

Metadata ReadMetadata(const JsonValue& json) {
  Metadata metadata;
  if (const JsonValue cmd = json["cmd"]; cmd.is_present()) metadata.cmd = cmd.Text();
  if (const JsonValue start = json["start_time"]; start.is_present()) {
    metadata.start_time = start.Unsigned();
  }
  if (const JsonValue id = json["process_id"]; id.is_present()) {
    if (id.Unsigned() > std::numeric_limits<uint32_t>::max()) id.Reject("a 32-bit number");
    metadata.process_id = static_cast<uint32_t>(id.Unsigned());
  }
  if (json["counter"].is_present()) metadata.counter = ReadCounter(json["counter"]);
  return metadata;
}

}  // namespace perfkit
