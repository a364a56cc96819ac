// Reads TOML into plain values that know their lines. toml++ stays behind this header.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/limits.h"
#include "perfkit/base/source.h"

namespace perfkit {

struct TomlValue {
  enum class Kind : uint8_t { kString, kInteger, kReal, kBoolean, kArray, kTable, kOther };

  // Errors name the file and the line.
  static absl::StatusOr<TomlValue> Parse(const Source& source, const Limits& limits);

  // For a table: the entry with that name, or null.
  const TomlValue* Find(std::string_view key) const;

  Kind kind = Kind::kTable;
  uint64_t line = 1;
  std::string name;              // Its key, in a table.
  std::string text;              // A string, or a number or boolean written out.
  std::vector<TomlValue> items;  // An array's, or a table's sorted by name.
};

}  // namespace perfkit
