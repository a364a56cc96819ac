// What a cost is counted in.
#pragma once

#include <cstdint>
#include <string>

#include "perfkit/base/table.h"

namespace perfkit {

struct Unit {
  // "ns" for time; otherwise what is counted, such as "instructions" or Callgrind's "Ir".
  std::string name = "ns";

  bool is_time() const { return name == "ns"; }

  // "1.23 ms" or "1,234 instructions".
  std::string Format(uint64_t value) const;

  // A table column of costs in this unit.
  ColumnSpec CostColumn(std::string key, std::string heading, bool is_change = false) const;

  bool operator==(const Unit&) const = default;
};

}  // namespace perfkit
