// Shares the work that a compiler does for many items at once among them. These are the estimates
// in a summary by item, module, macro or generic.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/dialects/item_rules.h"
#include "analysis/summary/instances.h"

namespace perfkit {

// Of one run. Each vector has an entry for each item's row.
struct SharedWork {
  SummaryRow front_end;  // What names no item, of each sort.
  SummaryRow back_end;
  uint64_t for_instances = 0;  // The back end's time for this run's instances, named or not.
  // An own item's self time that is neither an instance's nor the back end's, and 0 for others.
  std::vector<uint64_t> definition_times;
  Instances::Charges charges;
  bool reused_cache = false;
};

struct ItemRows {
  std::vector<SummaryRow> items;  // With the rows for what is no item's.
  // These two are as in Instances::Charges, and leave the rest of the time out.
  std::vector<SummaryRow> generics;
  std::vector<SummaryRow> users;
};

// The first of `items` is the unattributed row, which gets what nothing shows how to share.
ItemRows ShareOut(const SharedWork& work, const ItemRules& rules, std::vector<SummaryRow> items);

}  // namespace perfkit
