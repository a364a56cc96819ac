// Builds a Table a row at a time.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/saturating.h"
#include "base/text/string_pool.h"
#include "perfkit/base/table.h"

namespace perfkit {

// Text, an integer, a real or nothing. Converts implicitly, so that rows read as lists.
// NOLINTBEGIN(google-explicit-constructor)
struct Cell {
  Cell(std::nullopt_t /*nothing*/) {}
  Cell(std::string_view text) : value(std::string(text)) {}
  Cell(std::string text) : value(std::move(text)) {}
  Cell(const char* text) : value(std::string(text)) {}
  Cell(double real) : value(real) {}
  template <std::signed_integral Integer>
  Cell(Integer integer) : value(int64_t{integer}) {}
  template <std::unsigned_integral Integer>
  Cell(Integer integer) : value(ToSigned(integer)) {}
  template <typename T>
  Cell(const std::optional<T>& cell) : Cell(cell ? Cell(*cell) : Cell(std::nullopt)) {}

  std::variant<std::monostate, std::string, int64_t, double> value;
};
// NOLINTEND(google-explicit-constructor)

class TableBuilder {
 public:
  explicit TableBuilder(const std::vector<ColumnSpec>& columns);

  // One cell per column, of the type that its measure takes. Cells left off the end are missing,
  // and so is a real that is not finite.
  void AddRow(const std::vector<Cell>& cells);

  Table Finish() &&;

 private:
  Table table_;
  std::vector<StringPool> dictionaries_;
};

}  // namespace perfkit
