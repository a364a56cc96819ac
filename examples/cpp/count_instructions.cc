// Counts the instructions that a command executes, under Valgrind.
//
//   count_instructions FOLDER COMMAND...

#include <iostream>

#include "fail.h"
#include "perfkit/valgrind/run.h"

int main(int argc, char** argv) {
  if (argc < 3)
    return Fail(absl::InvalidArgumentError("usage: count_instructions FOLDER COMMAND..."));

  const perfkit::ValgrindBenchmark benchmark{.arguments = {argv + 2, argv + argc},
                                             .environment = perfkit::Environment::ReadCurrent()};
  const auto costs = perfkit::RunUnderValgrind(benchmark, argv[1]);
  if (!costs.ok()) return Fail(costs.status());
  std::cout << costs->totals.front() << " instructions\n";
  return 0;
}
