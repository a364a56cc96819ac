// What the results of a history and of its comparisons show alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/results/parts.h"
#include "base/text/json_writer.h"
#include "perfkit/analysis/history.h"

namespace perfkit::history {

// A hash is cut to the length that git shows. Any other name stays whole.
std::string ShortCommit(const std::string& commit);

// Names series for people, with their machine or toolchain if not all have the same.
class SeriesNames {
 public:
  void Add(const SeriesInfo& series);
  std::string Of(const SeriesInfo& series) const;

 private:
  std::optional<SeriesInfo> first_;
  bool differ_in_machine_ = false;
  bool differ_in_toolchain_ = false;
};

// These lead with what tells a series from all others.
std::vector<ColumnSpec> SeriesColumns(const std::vector<ColumnSpec>& more);
Cells SeriesCells(const SeriesInfo& series, const Cells& more);
void WriteSeriesFields(JsonWriter& json, const SeriesInfo& series);

// A table of causes has the columns of a series, and "commit" for where they belong.
TableBuilder CauseTable();
void AddCauses(TableBuilder& table, const SeriesInfo& series, const std::string& commit,
               const Causes& causes);
void WriteCausesField(JsonWriter& json, const Causes& causes);
Table DescribeCauses(const Causes& causes);

inline ColumnSpec RealColumn(const char* key) { return {key, "", Measure::kReal}; }
inline ColumnSpec PercentColumn(const char* key, const char* heading = "") {
  return {key, heading, Measure::kPercent, true};
}

}  // namespace perfkit::history
