#include "row_flags.h"

#include <utility>

#include "perfkit/analysis/summary_table.h"

namespace perfkit::cli {

void RowFlags::Declare(Arguments& arguments) {
  arguments.Option("--top", "N", top_,
                   "Show N rows, or all for 0 (default: 25; all in CSV and JSON)");
  format_.Declare(arguments);
}

bool RowFlags::is_for_people() const {
  return format_.format() == Format::kText || format_.format() == Format::kMarkdown;
}

size_t RowFlags::top() const {
  constexpr size_t kScreenful = 25;
  return top_.value_or(is_for_people() ? kScreenful : 0);
}

void RowFlags::Print(Console& console, Summary summary, std::optional<double> percent_above) const {
  const RowFilter filter{.top = percent_above ? top_.value_or(0) : top(),
                         .percent_above = percent_above.value_or(0),
                         .by_cpu_time = is_for_people()};
  console.Warn(summary.diagnostics);
  format_.Print(console, ToResult(KeepTopRows(std::move(summary), filter)));
}

}  // namespace perfkit::cli
