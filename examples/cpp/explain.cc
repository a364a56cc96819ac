// Says what to change in a build that `perfkit record` recorded, for a machine with eight cores.
//
//   explain FOLDER

#include "perfkit/analysis/explain.h"

#include <iostream>

#include "fail.h"
#include "perfkit/base/quantity.h"

int main(int argc, char** argv) {
  if (argc != 2) return Fail(absl::InvalidArgumentError("usage: explain FOLDER"));

  const auto build = perfkit::ProfileSet::Open(argv[1]);
  if (!build.ok()) return Fail(build.status());
  const auto explanation = perfkit::Explain(*build, {.cores = 8});
  if (!explanation.ok()) return Fail(explanation.status());
  for (const auto& finding : explanation->findings) {
    std::cout << finding.location << ": " << finding.advice << " That saves about "
              << perfkit::FormatDuration(finding.wall_saving) << ".\n";
  }
  return 0;
}
