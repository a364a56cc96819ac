// Tables as people see them: cells with units, in aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "perfkit/base/table.h"
#include "perfkit/base/table_writer.h"

namespace perfkit {

// One cell with its unit and sign, not yet escaped. Empty if it is missing.
std::string FormatCell(const Column& column, size_t row);

// The lines of a text or Markdown table. `widths` carries the columns' widths from one batch to
// the next.
std::string LayOutTable(const Table& table, const PrintOptions& options, bool with_heading,
                        std::vector<size_t>& widths);

std::string Emboldened(std::string_view text, const PrintOptions& options);

}  // namespace perfkit
