#include "perfkit/model/summary.h"

#include <algorithm>
#include <tuple>

#include "base/saturating.h"
#include "model/summary_columns.h"

namespace perfkit {

void SummaryRow::Add(const SummaryRow& other) {
  for (const SummaryColumn& column : kSummaryColumns) {
    this->*column.figure = SaturatingAdd(this->*column.figure, other.*column.figure);
  }
}

const SummaryRow* Summary::Find(std::string_view label) const {
  const auto found = std::ranges::find(rows, label, &SummaryRow::label);
  return found == rows.end() ? nullptr : &*found;
}

SummaryRow Summary::Totals() const {
  SummaryRow totals{.label = "Totals"};
  for (const SummaryRow& row : rows) totals.Add(row);
  if (remainder) totals.Add(*remainder);
  return totals;
}

void SortRows(std::vector<SummaryRow>& rows) {
  std::ranges::sort(rows, [](const SummaryRow& a, const SummaryRow& b) {
    return std::tie(b.self_time, a.label) < std::tie(a.self_time, b.label);
  });
}

}  // namespace perfkit
