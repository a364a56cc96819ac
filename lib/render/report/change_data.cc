// What differs from the base.

#include <array>

#include "analysis/dialects/dialect.h"
#include "render/report/page_data.h"

namespace perfkit::report {
namespace {

void WriteChange(JsonWriter& json, const Change& change) {
  json.Field("name", Short(change.name));
  json.Field("before", change.base);
  json.Field("after", change.change);
  json.Field("margin", change.margin);
  json.Field("isNoise", change.within_noise.value_or(false));
}

void WriteTotal(JsonWriter& json, const BuildChanges::Total& total) {
  constexpr std::array kTrends = {"same", "up", "down"};
  json.Object([&] {
    WriteChange(json, total.change);
    json.Field("trend", kTrends.at(static_cast<size_t>(total.trend)));
  });
}

void WritePart(JsonWriter& json, const BuildChanges::Part& part) {
  WriteChange(json, part.change);
  json.Field("label", Short(part.label));
  json.Key("causes").Object([&] {
    for (const auto& [by, causes] : part.causes)
      json.Key(NameOf(by)).Objects(causes, [&](const Change& cause) { WriteChange(json, cause); });
  });
}

}  // namespace

void WriteChanges(JsonWriter& json, const BuildChanges& changes) {
  const auto write_part = [&](const BuildChanges::Part& part) { WritePart(json, part); };
  if (changes.wall_time) WriteTotal(json.Key("wall"), *changes.wall_time);
  WriteTotal(json.Key("cost"), changes.cost);
  json.Field("baseRuns", changes.base_runs);
  json.Field("changeRuns", changes.change_runs);
  json.Field("areComparable", changes.are_comparable);
  json.Key("parts").Objects(changes.parts, write_part);
  json.Key("rows").Object([&] {
    for (const auto& [by, rows] : changes.rows) {
      json.Key(NameOf(by)).Objects(rows, [&](const BuildChanges::Row& row) {
        WriteChange(json, row.change);
        json.Key("parts").Objects(row.parts, write_part);
      });
    }
  });
  json.Key("artifacts").Objects(changes.artifact_sizes, [&](const Change& size) {
    WriteChange(json, size);
    json.Field("isBytes", IsCountedInBytes(size.name));
  });
}

}  // namespace perfkit::report
