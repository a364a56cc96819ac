// A table from the caller's own rows, to print or export like any other.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/table.h"

namespace perfkit {

// Nothing, or the type that its column's measure takes.
using TableCell = std::variant<std::monostate, std::string, int64_t, double>;
using TableRow = std::vector<TableCell>;

// Cells left off a row's end are missing, and invalid UTF-8 becomes U+FFFD. A cell of the wrong
// type, or one too many, is kInvalidArgument.
absl::StatusOr<Table> TableFromRows(const std::vector<ColumnSpec>& columns,
                                    const std::vector<TableRow>& rows);

}  // namespace perfkit
