// Which file includes which in one compilation, the includes that a guard skipped among them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/dialects/advice.h"

namespace perfkit::clang {

class IncludeGraph {
 public:
  // A file, or an #include of an own file. The source is the first, and is an ancestor of all.
  struct Node {
    uint32_t file = 0;
    std::optional<size_t> include;  // In that file's includes.
    std::vector<size_t> next;
    // The last node that every way here passes, so that without it this one would be gone too.
    size_t gate = 0;
    size_t rank = 0;        // Higher than its gate's.
    double self_time = 0;   // CPU time, as far as the trace tells.
    double gated_time = 0;  // With that of all that it gates, however indirectly.
  };

  // Nothing unless the step runs, and all its own files were scanned.
  static std::optional<IncludeGraph> Of(const BuildEvidence& evidence, size_t step);

  const std::vector<Node>& nodes() const { return nodes_; }
  size_t NodeOf(uint32_t file) const { return node_of_file_.at(file); }
  size_t CommonGate(size_t a, size_t b) const;

 private:
  void AddIncludes(const SourceFile& file, size_t node);
  std::vector<size_t> LeavesFirst();
  void FindGates();

  std::vector<Node> nodes_;
  absl::flat_hash_map<uint32_t, size_t> node_of_file_;
};

}  // namespace perfkit::clang
