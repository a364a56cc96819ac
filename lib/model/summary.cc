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
  constexpr size_t kMostPhases = 4;
  std::ranges::sort(row.phases, [](const Phase& a, const Phase& b) {
    return std::tie(b.self_time, a.name) < std::tie(a.self_time, b.name);
  });
  if (row.phases.size() > kMostPhases)
    row.phases = {row.phases.begin(), row.phases.begin() + kMostPhases};
}

void MergeRow(SummaryRow& row, const SummaryRow& other) {
  row.Add(other);
  if (row.name.empty()) row.name = other.name;
  if (row.location.empty()) row.location = other.location;
}

std::vector<SummaryRow> JoinedByLabel(std::vector<SummaryRow> rows) {
  absl::flat_hash_map<std::string, size_t> places;
  std::vector<SummaryRow> joined;
  for (SummaryRow& row : rows) {
    const auto [place, is_new] = places.try_emplace(row.label, joined.size());
    is_new ? joined.push_back(std::move(row)) : MergeRow(joined[place->second], row);
  }
  std::ranges::for_each(joined, KeepTopPhases);
  return joined;
}

void SortRows(std::vector<SummaryRow>& rows) {
  std::ranges::sort(rows, [](const SummaryRow& a, const SummaryRow& b) {
    return std::tie(b.self_time, a.label) < std::tie(a.self_time, b.label);
  });
}

}  // namespace perfkit
