#include "analysis/summary/presenting.h"

#include <algorithm>
#include <utility>

#include "base/text/text.h"
#include "model/percent.h"

namespace perfkit {
namespace {

bool IsBlank(const Column& column) {
  for (size_t row = 0; row < column.size(); ++row) {
    if (column.is_missing(row)) continue;
    if (column.holds_reals()) return false;
    if (column.spec.measure == Measure::kText ? !column.text(row).empty()
                                              : column.integers[row] != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string RemainderLabel(size_t count) { return Cat("(", Counted(count, "other"), ")"); }

std::string TotalTimeName(const Unit& unit) {
  return unit.is_time() ? "Thread time" : Cat("Total ", unit.name);
}

std::string DescribePhases(const SummaryRow& row) {
  constexpr double kLeastPercent = 5;
  std::string text;
  for (const Phase& phase : row.phases) {
    const double percent = PercentOf(phase.self_time, row.self_time).value_or(0);
    if (percent < kLeastPercent && !text.empty()) break;
    text += Cat(text.empty() ? "" : ", ", phase.name, " ", Fixed(percent, 0), "%");
  }
  return text;
}

ColumnSpec SpecOf(const SummaryColumn& column, const Unit& unit, bool is_change) {
  const std::string heading = Cat(column.heading, is_change ? " Δ" : "");
  if (column.is_cost) return unit.CostColumn(column.key, heading, is_change);
  return {
      .key = column.key, .heading = heading, .measure = Measure::kCount, .is_change = is_change};
}

Table PickColumns(const Table& table, const std::vector<std::string_view>& keys, size_t always) {
  Table picked;
  for (const std::string_view key : keys) {
    const Column* column = table.Find(key);
    if (column != nullptr && (picked.columns.size() < always || !IsBlank(*column))) {
      picked.columns.push_back(*column);
    }
  }
  return picked;
}

}  // namespace perfkit
