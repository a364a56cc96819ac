// A summary as a table for programs, and as a document for people.
#pragma once

#include <cstddef>

#include "perfkit/base/document.h"
#include "perfkit/base/table.h"
#include "perfkit/model/summary.h"

namespace perfkit {

struct RowFilter {
  size_t top = 0;            // The most rows to keep, or 0 for no limit.
  double percent_above = 0;  // Keep rows whose self time is at least this share of `total_time`.
  // Ranks the rows by CPU time and takes shares of that, as Describe does, if the summary has it.
  bool by_cpu_time = false;
};

// Moves the rows that do not pass into `remainder`, so that the sums stay the same.
Summary KeepTopRows(Summary summary, const RowFilter& filter);

// Every row, the remainder last, and every column.
Table ToTable(const Summary& summary);

// The rows by CPU time, with waiting apart and without the columns that are all zero. Then
// totals, sections and artifact sizes.
Document Describe(const Summary& summary);

}  // namespace perfkit
