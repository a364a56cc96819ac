// What each ToResult fills in, and short ways to make its tables, whose headings are their keys.
#pragma once

#include <functional>

#include "base/table/builder.h"
#include "perfkit/analysis/result.h"
#include "perfkit/base/document.h"

namespace perfkit {

// The functions must own what they read. The tables "diagnostics" and "gates" are added for them.
struct Result::Parts {
  std::vector<std::pair<std::string_view, std::function<absl::StatusOr<Table>()>>> tables;
  std::function<absl::StatusOr<Document>()> describe;  // May be empty.
  std::function<absl::Status(Sink&)> write_json;       // May be empty.
  Diagnostics diagnostics;
  std::optional<std::vector<GateResult>> gates;  // Set for a comparison, even without a gate.
};

using Cells = std::vector<Cell>;

inline ColumnSpec IdColumn(const char* key) { return {key, "", Measure::kId}; }
inline ColumnSpec CountColumn(const char* key, bool is_change = false) {
  return {key, "", Measure::kCount, is_change};
}

inline std::vector<ColumnSpec> HeadedByKeys(std::vector<ColumnSpec> columns) {
  for (ColumnSpec& column : columns) column.heading = column.key;
  return columns;
}

template <typename Items, typename ToCells>
Table TableOf(std::vector<ColumnSpec> columns, const Items& items, const ToCells& to_cells) {
  TableBuilder table(HeadedByKeys(std::move(columns)));
  for (const auto& item : items) table.AddRow(to_cells(item));
  return std::move(table).Finish();
}

Table OneRow(const std::vector<std::pair<ColumnSpec, Cell>>& facts);

// The worst of them, for the facts of a comparison.
std::pair<ColumnSpec, Cell> VerdictFact(std::span<const GateResult> gates);

}  // namespace perfkit
