// What a run's folder remembers of how its counts were made.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace perfkit {

// Only all three together tell functions apart. Valgrind writes "???" for what it does not know,
// and an address for a function without a symbol. Cachegrind leaves the object empty.
struct FunctionName {
  std::string object;
  std::string file;
  std::string name;

  auto operator<=>(const FunctionName&) const = default;
};

// A function whose own cost differed between repeats of one command.
struct UnstableFunction {
  std::string region;
  FunctionName function;
  std::string event;  // The first that differed.
  uint64_t least = 0;
  uint64_t most = 0;

  bool operator==(const UnstableFunction&) const = default;
};

// What each repeat of one command counted in all.
struct RepeatedTotal {
  std::string region;            // As in CostSummary.
  std::string event;             // Any that is simulated, or the estimated "Cycles".
  std::vector<uint64_t> values;  // The kept run's comes first. 0 for a run without the region.

  bool operator==(const RepeatedTotal&) const = default;
};

struct RunRecord {
  std::vector<std::string> command;  // Shell text is here with its shell.
  std::string valgrind;              // Such as "valgrind-3.19.0".
  std::vector<std::string> flags;    // Valgrind's, without those that name the run's folder.
  // The names in a fixed environment. Values can be secrets, so they are not kept.
  std::vector<std::string> variables;
  std::string architecture;
  std::string cpu;
  std::string libc;

  uint64_t repeats = 1;
  std::vector<UnstableFunction> unstable;  // By event, then the widest spread first.
  // For each region and event of the kept run. Empty for a single run, and in a record of 0.1.0.
  std::vector<RepeatedTotal> repeated_totals;

  bool operator==(const RunRecord&) const = default;
};

}  // namespace perfkit
