// How many rows of a summary, diff or aggregate to print, and in which format.
#pragma once

#include <optional>

#include "arguments.h"
#include "console.h"
#include "output.h"
#include "perfkit/model/summary.h"

namespace perfkit::cli {

// --top, --format and --json.
class RowFlags {
 public:
  void Declare(Arguments& arguments);

  bool has_top() const { return top_.has_value(); }
  // 0 for all: what was asked, else a screenful for people.
  size_t top() const;
  bool is_for_people() const;
  const FormatFlags& format() const { return format_; }

  // With `percent_above`, only a --top that was given cuts the rows further.
  void Print(Console& console, Summary summary, std::optional<double> percent_above = {}) const;

 private:
  std::optional<size_t> top_;
  FormatFlags format_;
};

}  // namespace perfkit::cli
