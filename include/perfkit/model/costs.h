// Simulated counts, as Callgrind and Cachegrind write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/model/run_record.h"

namespace perfkit {

// One count for each of the `events` of the result that holds it.
using Costs = absl::InlinedVector<uint64_t, 2>;

// One dump of one process, or of one of its threads.
struct CostPart {
  struct Function {
    uint32_t name = 0;  // An index into CostProfile::functions.
    Costs self;         // With the code that was inlined into it.
    // With all that it calls, recursion counted once. For the deeper levels of mutual recursion,
    // such as "f'2", the file allows only an upper bound: the cost of the whole cycle.
    Costs inclusive;
  };

  // All calls from one function to another.
  struct Call {
    uint32_t caller = 0;  // Indexes into the part's `functions`.
    uint32_t callee = 0;
    uint64_t count = 0;  // 0 for a call that began before the previous dump.
    Costs inclusive;
  };

  std::string source;   // The file.
  std::string creator;  // Such as "callgrind-3.19.0".
  std::string command;
  std::string caches;  // The simulated geometry, for people.
  std::optional<uint64_t> pid;
  std::optional<uint64_t> part;
  std::optional<uint64_t> thread;
  std::optional<std::string> trigger;  // Such as "Program termination" or "Client Request: NAME".

  Costs totals;  // The sum of the functions' self costs.
  std::vector<Function> functions;
  std::vector<Call> calls;

  // How many basic blocks Callgrind had run at the part's start and end. 0 from other writers.
  uint64_t first_block = 0;
  uint64_t last_block = 0;
};

struct CostProfile {
  std::vector<std::string> events;      // Such as "Ir", in the order of the first file.
  std::vector<FunctionName> functions;  // Distinct, and named as in the files.
  std::vector<CostPart> parts;
  Costs totals;

  std::optional<RunRecord> run;  // When the one input was a run's folder.
  bool is_partial = false;       // A damaged file was left out, or read only in part.
  Diagnostics diagnostics;
};

}  // namespace perfkit
