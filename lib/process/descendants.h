// Samples the programs that this process has started, however indirectly, while they run.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit {

struct Descendant {
  int pid = 0;
  int parent = 0;
  std::string name;       // Of its program's file, wherever links lead.
  uint64_t cpu_time = 0;  // In nanoseconds, with the children that it has waited for.
  uint64_t resident_bytes = 0;
};

class DescendantSampler {
 public:
  // Parents come before their children. A process that cannot be examined is left out.
  std::vector<Descendant> Sample();

 private:
  // So that a process which is none of ours is read once, and not at every sample.
  std::map<int, int> parents_;
};

// The value that a variable had when that process started.
std::optional<std::string> VariableOf(int pid, std::string_view name);

}  // namespace perfkit
