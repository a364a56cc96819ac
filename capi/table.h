// The one handle for every tabular result, and small tables made from the library's structs.
#pragma once

#include <functional>
#include <mutex>

#include "options.h"
#include "perfkit/base/table_rows.h"
#include "perfkit/base/table_writer.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit::capi {

class SharedTable {
 public:
  SharedTable(Table table);  // NOLINT(google-explicit-constructor)

  const std::shared_ptr<const Table>& table() const { return table_; }

  // Safe from many threads.
  perfkit_column Describe(size_t index) const;

 private:
  // What C needs beside a column's own arrays. Made on first use.
  struct View {
    std::once_flag made;
    std::string unit;
    std::vector<uint8_t> missing;
    std::vector<const char*> texts;
    std::vector<size_t> text_lengths;
  };

  std::shared_ptr<const Table> table_;
  mutable std::vector<View> views_;
};

// [print]
PrintOptions PrintOptionsFor(int32_t format, const Settings& settings);

struct NamedTable {
  std::string_view name;
  std::function<Table()> make;
};

Table PickTable(const char* name, const std::vector<NamedTable>& tables);

TableCell Integer(std::optional<uint64_t> value);

template <typename T>
TableCell Maybe(const std::optional<T>& value) {
  return value ? TableCell(*value) : TableCell();
}

// Each column is headed by its key, unless it has a heading.
Table MakeTable(std::vector<ColumnSpec> columns, const std::vector<TableRow>& rows);

template <typename Range, typename ToRow>
Table MakeTable(std::vector<ColumnSpec> columns, const Range& items, const ToRow& to_row) {
  std::vector<TableRow> rows;
  rows.reserve(std::size(items));
  for (const auto& item : items) rows.push_back(to_row(item));
  return MakeTable(std::move(columns), rows);
}

inline ColumnSpec Spec(std::string key, Measure measure = Measure::kText) {
  return {.key = std::move(key), .measure = measure};
}

// A table of one row.
Table Facts(const std::vector<std::pair<ColumnSpec, TableCell>>& facts);

Table DiagnosticsTable(const Diagnostics& diagnostics);

}  // namespace perfkit::capi

struct perfkit_table : perfkit::capi::Handle<perfkit::capi::SharedTable> {
  using Handle::Handle;
};
