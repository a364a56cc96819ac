// What the documents for summaries, diffs and aggregates share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/summary_columns.h"
#include "perfkit/base/table.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// The label of a row that stands for `count` others.
std::string RemainderLabel(size_t count);

// What to call `total_time`, which is easily mistaken for wall time.
std::string TotalTimeName(const Unit& unit);

// "typeck 61%, mir_borrowck 30%"
std::string DescribePhases(const SummaryRow& row);

ColumnSpec SpecOf(const SummaryColumn& column, const Unit& unit, bool is_change);

// Those of `keys` that `table` has and that hold more than zeros and blanks, in that order. The
// first `always` are kept regardless.
Table PickColumns(const Table& table, const std::vector<std::string_view>& keys, size_t always);

}  // namespace perfkit
