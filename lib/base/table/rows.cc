#include <utility>

#include "base/status.h"
#include "base/table/builder.h"
#include "perfkit/base/table_rows.h"

namespace perfkit {
namespace {

bool Fits(const TableCell& cell, Measure measure) {
  if (std::holds_alternative<std::monostate>(cell)) return true;
  if (measure == Measure::kText) return std::holds_alternative<std::string>(cell);
  return Column{.spec = {.measure = measure}}.holds_reals() ? std::holds_alternative<double>(cell)
                                                            : std::holds_alternative<int64_t>(cell);
}

}  // namespace

absl::StatusOr<Table> TableFromRows(const std::vector<ColumnSpec>& columns,
                                    const std::vector<TableRow>& rows) {
  TableBuilder table(columns);
  for (const TableRow& row : rows) {
    std::vector<Cell> cells(row.size(), std::nullopt);
    for (size_t i = 0; i < row.size(); ++i) {
      if (i >= columns.size() || !Fits(row[i], columns[i].measure)) {
        return InvalidArgument("cell ", i, " of a row does not fit the table's columns");
      }
      cells[i].value = row[i];
    }
    table.AddRow(cells);
  }
  return std::move(table).Finish();
}

}  // namespace perfkit
