#include "base/table/builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text/utf8.h"

namespace perfkit {

const Column* Table::Find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(columns, [&](const Column& column) { return column.spec.key == key; });
  return found == columns.end() ? nullptr : &*found;
}

TableBuilder::TableBuilder(const std::vector<ColumnSpec>& columns) : dictionaries_(columns.size()) {
  for (const ColumnSpec& spec : columns) table_.columns.push_back({.spec = spec});
}

void TableBuilder::AddRow(const std::vector<Cell>& cells) {
  const Cell nothing = std::nullopt;
  for (size_t i = 0; i < table_.columns.size(); ++i) {
    Column& column = table_.columns[i];
    const auto& value = (i < cells.size() ? cells[i] : nothing).value;
    bool missing = std::holds_alternative<std::monostate>(value);
    if (column.holds_reals()) {
      missing = missing || !std::isfinite(std::get<double>(value));
      column.reals.push_back(missing ? 0 : std::get<double>(value));
    } else if (missing) {
      column.integers.push_back(0);
    } else if (column.spec.measure == Measure::kText) {
      column.integers.push_back(dictionaries_[i].Intern(ToValidUtf8(std::get<std::string>(value))));
    } else {
      column.integers.push_back(std::get<int64_t>(value));
    }
    column.missing.push_back(missing);
  }
}

Table TableBuilder::Finish() && {
  for (size_t i = 0; i < table_.columns.size(); ++i) {
    Column& column = table_.columns[i];
    if (std::ranges::count(column.missing, true) == 0) column.missing.clear();
    if (column.spec.measure == Measure::kText) {
      column.dictionary = std::make_shared<std::vector<std::string>>(dictionaries_[i].ToVector());
    }
  }
  return std::move(table_);
}

}  // namespace perfkit
