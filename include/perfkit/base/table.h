// Named, typed columns: what every tabular result turns into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit {

// What a column holds, which fixes how it is stored and how people see it.
enum class Measure : uint8_t {
  kText,         // Indexes into a dictionary.
  kId,           // Integers, shown as they are.
  kCount,        // Integers, shown with thousands separators.
  kNanoseconds,  // Integers, shown in a fitting unit of time.
  kBytes,        // Integers, shown in a fitting binary unit.
  kPercent,      // Reals.
  kReal,         // Reals.
};

struct ColumnSpec {
  std::string key;      // For programs: the name in CSV, JSON and Arrow.
  std::string heading;  // For people: the name in text and Markdown.
  Measure measure = Measure::kText;
  bool is_change = false;  // People see a sign on positive values too.
  std::string unit;        // What a kCount counts, where that is a cost such as "instructions".
};

struct Column {
  ColumnSpec spec;
  // One value per row in exactly one of these, as `spec.measure` says.
  std::vector<int64_t> integers;
  std::vector<double> reals;
  // For kText. Valid UTF-8. Batches of one stream may share it.
  std::shared_ptr<const std::vector<std::string>> dictionary;
  // Empty when no cell is missing; otherwise one flag per row. A missing cell's value is 0.
  std::vector<bool> missing;

  bool holds_reals() const {
    return spec.measure == Measure::kPercent || spec.measure == Measure::kReal;
  }
  size_t size() const { return holds_reals() ? reals.size() : integers.size(); }
  bool is_missing(size_t row) const { return !missing.empty() && missing[row]; }
  // For a cell of a kText column that is not missing.
  std::string_view text(size_t row) const {
    return (*dictionary)[static_cast<size_t>(integers[row])];
  }
};

// All columns have the same length.
struct Table {
  std::vector<Column> columns;

  size_t row_count() const { return columns.empty() ? 0 : columns.front().size(); }
  // Null when no column has that key.
  const Column* Find(std::string_view key) const;
};

}  // namespace perfkit
