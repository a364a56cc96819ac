#include "analysis/results/series.h"

#include "base/containers.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/percent.h"

namespace perfkit::history {
namespace {

int64_t DifferenceOf(const Causes::Part& part) {
  return SignedDifference(part.change.value_or(0), part.base.value_or(0));
}

}  // namespace

std::string ShortCommit(const std::string& commit) {
  const bool is_hash =
      commit.size() >= 40 && commit.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_hash ? commit.substr(0, 10) : commit;
}

void SeriesNames::Add(const SeriesInfo& series) {
  if (!first_) first_ = series;
  differ_in_machine_ |= series.machine != first_->machine;
  differ_in_toolchain_ |= series.toolchain != first_->toolchain;
}

std::string SeriesNames::Of(const SeriesInfo& series) const {
  return Cat(
      series.name, differ_in_machine_ ? Cat(" on ", series.machine) : "",
      differ_in_toolchain_ && !series.toolchain.empty() ? Cat(" with ", series.toolchain) : "");
}

std::vector<ColumnSpec> SeriesColumns(const std::vector<ColumnSpec>& more) {
  std::vector<ColumnSpec> columns = {{"name"}, {"measure"}, {"machine"}, {"toolchain"}};
  Append(columns, more);
  return HeadedByKeys(std::move(columns));
}

Cells SeriesCells(const SeriesInfo& series, const Cells& more) {
  Cells cells = {series.name, series.measure, series.machine, series.toolchain};
  Append(cells, more);
  return cells;
}

void WriteSeriesFields(JsonWriter& json, const SeriesInfo& series) {
  json.Field("name", series.name);
  json.Field("measure", series.measure);
  json.Field("unit", series.unit);
  json.Field("more_is_better", series.more_is_better);
  json.Field("main", series.is_main);
  json.Field("machine", series.machine);
  json.Field("toolchain", series.toolchain);
}

TableBuilder CauseTable() {
  return TableBuilder(SeriesColumns({{"commit"},
                                     {"kind"},
                                     {"cause"},
                                     {"file"},
                                     {"unit"},
                                     CountColumn("base"),
                                     CountColumn("change"),
                                     CountColumn("difference", true)}));
}

void AddCauses(TableBuilder& table, const SeriesInfo& series, const std::string& commit,
               const Causes& causes) {
  for (const Causes::Part& part : causes.parts) {
    table.AddRow(SeriesCells(series, {commit, causes.kind, part.name, part.file, causes.unit,
                                      part.base, part.change, DifferenceOf(part)}));
  }
}

void WriteCausesField(JsonWriter& json, const Causes& causes) {
  json.Key("causes").Objects(causes.parts, [&](const Causes::Part& part) {
    json.Field("kind", causes.kind);
    json.Field("name", part.name);
    json.Field("file", part.file);
    json.Field("unit", causes.unit);
    json.Field("base", part.base);
    json.Field("change", part.change);
    json.Field("difference", DifferenceOf(part));
  });
}

Table DescribeCauses(const Causes& causes) {
  const Measure measure = causes.unit == "ns" ? Measure::kNanoseconds : Measure::kCount;
  TableBuilder table({{"name", Capitalized(causes.kind)},
                      {"difference", "Difference", measure, true},
                      PercentColumn("percent", "Growth"),
                      {"base", "Base", measure},
                      {"change", "Change", measure}});
  for (const Causes::Part& part : causes.parts) {
    table.AddRow(
        {Cat(ShortenedTo(100, part.name), part.file.empty() ? "" : Cat(" (", part.file, ")")),
         DifferenceOf(part), PercentChange(part.base.value_or(0), part.change.value_or(0)),
         part.base, part.change});
  }
  return std::move(table).Finish();
}

}  // namespace perfkit::history
