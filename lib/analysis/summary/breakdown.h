// The rows that each run of the compiler added to a summary.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dialects/item_rules.h"
#include "base/text/string_pool.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// CPU time if the summary has that, and else the work in its own unit.
uint64_t CostOf(const Summary& summary, const SummaryRow& row);

// A row's `time`, on the scale of its cost.
uint64_t CostWithChildren(const Summary& summary, const SummaryRow& row);

class Breakdown {
 public:
  // A saved summary of several runs adds nothing, since it does not tell their rows apart.
  void Add(const Summary& member);
  void UseNames(ItemNames names) { names_ = std::move(names); }

  // Both `self_time` and `cpu_time` of a row are its cost, and its only phase is the largest.
  std::optional<Summary> Of(const CrateRun& run) const;

 private:
  // A large build has millions.
  struct Cell {
    uint32_t row = 0;    // In `labels_`.
    uint32_t phase = 0;  // In `phases_`.
    uint32_t invocation_count = 0;
    uint32_t instance_count = 0;
    uint64_t cost = 0;
    uint64_t with_children = 0;
  };

  Summary model_;  // Without rows.
  StringPool labels_;
  StringPool phases_;
  std::map<uint32_t, std::pair<std::string, std::string>> names_and_locations_;
  std::map<std::pair<Crate, uint64_t>, std::vector<Cell>> cells_;  // By crate and start.
  ItemNames names_;
};

}  // namespace perfkit
