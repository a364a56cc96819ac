// The figures of a SummaryRow, listed once for everything that adds, prints, saves or reads them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/saturating.h"
#include "perfkit/model/summary.h"

namespace perfkit {

struct SummaryColumn {
  const char* key;
  const char* heading;
  uint64_t SummaryRow::* figure;
  bool is_cost;  // In the summary's unit; otherwise a number of events.
};

// In the order of measureme's JSON.
inline constexpr auto kSummaryColumns = std::to_array<SummaryColumn>({
    {"time", "Total", &SummaryRow::time, true},
    {"self_time", "Self", &SummaryRow::self_time, true},
    {"number_of_cache_misses", "Cache misses", &SummaryRow::number_of_cache_misses, false},
    {"number_of_cache_hits", "Cache hits", &SummaryRow::number_of_cache_hits, false},
    {"invocation_count", "Calls", &SummaryRow::invocation_count, false},
    {"blocked_time", "Blocked", &SummaryRow::blocked_time, true},
    {"incremental_load_time", "Incr. load", &SummaryRow::incremental_load_time, true},
    {"incremental_hashing_time", "Incr. hashing", &SummaryRow::incremental_hashing_time, true},
});

// Those that measureme lacks.
inline constexpr std::array kOtherFigures = {&SummaryRow::instance_count, &SummaryRow::waiting_time,
                                             &SummaryRow::cpu_time, &SummaryRow::estimated_time};

inline uint64_t WorkOf(const SummaryRow& row) {
  return SaturatingSubtract(row.self_time, row.waiting_time);
}

// By Grouping.
inline constexpr auto kGroupingNames =
    std::to_array<std::string_view>({"label", "item", "module", "crate", "thread", "macro",
                                     "generic", "header", "template", "file"});

// A heading for the rows' labels.
std::string HeadingOf(Grouping grouping);

// Whether it has a row for each run of the compiler.
inline bool IsByRun(Grouping grouping) {
  return grouping == Grouping::kCrate || grouping == Grouping::kFile;
}

inline bool HasPhases(Grouping grouping) {
  return grouping != Grouping::kLabel && grouping != Grouping::kThread && !IsByRun(grouping);
}

inline bool CountsEveryEvent(Grouping grouping) {
  return grouping == Grouping::kHeader || grouping == Grouping::kTemplate;
}

inline constexpr size_t kMostPhases = 4;

// Sorts a row's phases, and drops all but the largest few.
void KeepTopPhases(SummaryRow& row);

// SummaryRow::Add for two rows of the same thing, which also keeps its name and location.
void MergeRow(SummaryRow& row, const SummaryRow& other);

// Leaves one row for each label, with its largest phases.
std::vector<SummaryRow> JoinedByLabel(std::vector<SummaryRow> rows);

// Puts rows in the order that Summary promises.
void SortRows(std::vector<SummaryRow>& rows);

}  // namespace perfkit
