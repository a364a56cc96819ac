#include "perfkit/model/summary.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "base/saturating.h"
#include "base/text/text.h"
#include "model/summary_columns.h"

namespace perfkit {

void SummaryRow::Add(const SummaryRow& other) {
  for (const SummaryColumn& column : kSummaryColumns) {
    this->*column.figure = SaturatingAdd(this->*column.figure, other.*column.figure);
  }
  for (const auto figure : kOtherFigures)
    this->*figure = SaturatingAdd(this->*figure, other.*figure);
  for (const Phase& phase : other.phases) {
    const auto same = std::ranges::find(phases, phase.name, &Phase::name);
    if (same == phases.end()) {
      phases.push_back(phase);
    } else {
      same->self_time = SaturatingAdd(same->self_time, phase.self_time);
    }
  }
}

bool SummaryRow::operator==(const SummaryRow& other) const {
  return std::tie(label, instance_count, phases) ==
             std::tie(other.label, other.instance_count, other.phases) &&
         std::ranges::all_of(kSummaryColumns, [&](const SummaryColumn& column) {
           return this->*column.figure == other.*column.figure;
         });
}

const SummaryRow* Summary::Find(std::string_view label) const {
  const auto found = std::ranges::find(rows, label, &SummaryRow::label);
  return found == rows.end() ? nullptr : &*found;
}

SummaryRow Summary::Totals() const {
  SummaryRow totals{.label = "Totals"};
  for (const SummaryRow& row : rows) totals.Add(row);
  if (remainder) totals.Add(*remainder);
  KeepTopPhases(totals);
  return totals;
}

std::string_view NameOf(Grouping grouping) {
  return kGroupingNames.at(static_cast<size_t>(grouping));
}

std::string HeadingOf(Grouping grouping) { return Capitalized(NameOf(grouping)); }

void KeepTopPhases(SummaryRow& row) {
  std::ranges::sort(row.phases, [](const Phase& a, const Phase& b) {
    return std::tie(b.self_time, a.name) < std::tie(a.self_time, b.name);
  });
  row.phases.resize(std::min(row.phases.size(), kMostPhases));
  row.phases.shrink_to_fit();
}

void MergeRow(SummaryRow& row, const SummaryRow& other) {
  row.Add(other);
  if (row.name.empty()) row.name = other.name;
  if (row.location.empty()) row.location = other.location;
}

std::vector<SummaryRow> JoinedByLabel(std::vector<SummaryRow> rows) {
  absl::flat_hash_map<absl::string_view, size_t> places(rows.size());
  size_t count = 0;
  for (SummaryRow& row : rows) {
    if (const auto place = places.find(row.label); place != places.end()) {
      MergeRow(rows[place->second], row);
      continue;
    }
    if (&row != &rows[count]) rows[count] = std::move(row);
    places.emplace(rows[count].label, count);
    ++count;
  }
  rows.resize(count);
  std::ranges::for_each(rows, KeepTopPhases);
  return rows;
}

void SortRows(std::vector<SummaryRow>& rows) {
  // Rows are large, so each is moved only once.
  std::vector<std::pair<uint64_t, SummaryRow*>> order;
  order.reserve(rows.size());
  for (SummaryRow& row : rows) order.emplace_back(row.self_time, &row);
  std::ranges::sort(order, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first : a.second->label < b.second->label;
  });
  std::vector<SummaryRow> sorted;
  sorted.reserve(rows.size());
  for (const auto& [time, row] : order) sorted.push_back(std::move(*row));
  rows = std::move(sorted);
}

}  // namespace perfkit
