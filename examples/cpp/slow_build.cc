// Names the functions and types that cost most in a build recorded by `perfkit record --items`.
//
//   slow_build FOLDER

#include <iostream>

#include "fail.h"
#include "perfkit/analysis/summarize.h"

int main(int argc, char** argv) {
  if (argc != 2) return Fail(absl::InvalidArgumentError("usage: slow_build FOLDER"));

  const auto build = perfkit::ProfileSet::Open(argv[1]);
  if (!build.ok()) return Fail(build.status());
  const auto summary = perfkit::Summarize(*build, {.by = perfkit::Grouping::kItem});
  if (!summary.ok()) return Fail(summary.status());
  for (const perfkit::SummaryRow& item : summary->rows) {
    if (item.self_time < summary->total_time / 100) break;
    std::cout << summary->unit.Format(item.self_time) << "\t" << item.label << "\n";
  }
  return 0;
}
