#include "perfkit/model/unit.h"

#include <utility>

#include "base/text/text.h"
#include "perfkit/base/quantity.h"

namespace perfkit {

std::string Unit::Format(uint64_t value) const {
  return is_time() ? FormatDuration(value) : Cat(FormatCount(value), " ", name);
}

ColumnSpec Unit::CostColumn(std::string key, std::string heading, bool is_change) const {
  return {.key = std::move(key),
          .heading = std::move(heading),
          .measure = is_time() ? Measure::kNanoseconds : Measure::kCount,
          .is_change = is_change,
          .unit = is_time() ? "" : name};
}

}  // namespace perfkit
