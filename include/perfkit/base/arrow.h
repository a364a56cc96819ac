// Tables as Arrow C streams, which DuckDB, Polars and their kin read without a copy.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/arrow_abi.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table.h"

namespace perfkit {

// What a column's numbers count: "ns", "bytes", "percent", its own `unit`, or nothing.
std::string_view UnitOf(const ColumnSpec& column);

// Gives the next batch, or null at the end. Called on whichever thread reads the stream.
using BatchReader = std::function<absl::StatusOr<std::shared_ptr<const Table>>()>;

// Columns become int64, float64, or dictionaries of large UTF-8 strings, with their "unit" in the
// field's metadata. Every batch must have these `columns`. The caller releases the stream; each
// array keeps its own data alive, and may be released later and on any thread.
ArrowArrayStream ToArrowStream(std::vector<ColumnSpec> columns, BatchReader next);

// The same for one table, which must not be null.
ArrowArrayStream ToArrowStream(std::shared_ptr<const Table> table);

// The same columns as an Arrow IPC file, which is also called Feather.
absl::Status WriteArrowFile(const Table& table, Sink& sink);

}  // namespace perfkit
