// Finds the work that a run's counts lack, or hold twice. Each finding stops a gate, so a sound
// run must have none.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "perfkit/model/costs.h"
#include "perfkit/valgrind/benchmark.h"
#include "valgrind/processes.h"

namespace perfkit::valgrind {

class Coverage {
 public:
  // All must outlive this. `root` is the process that the benchmark began as.
  Coverage(const ValgrindBenchmark& benchmark, const Processes& processes,
           const CostProfile& profile, uint64_t root);

  // Whether Valgrind counted the process to its end, or until it became a skipped program.
  bool IsFinished(uint64_t pid) const;

  // `unwatched` is FileKeeper's.
  Diagnostics Findings(const std::set<uint64_t>& unwatched) const;

 private:
  bool AlwaysDumps() const;
  bool HasLostProgram(uint64_t pid) const;
  std::set<uint64_t> ChildrenOfUnseenForks() const;

  std::string Named(uint64_t pid) const;
  Diagnostics UnfinishedProcesses() const;
  Diagnostics CallgrindsMiscounts() const;
  Diagnostics CachegrindsMiscounts() const;

  const ValgrindBenchmark* benchmark_;
  const Processes* processes_;
  const CostProfile* profile_;
  uint64_t root_;
  std::map<uint64_t, std::vector<const CostPart*>> parts_;  // Of each process, the earliest first.
};

}  // namespace perfkit::valgrind
