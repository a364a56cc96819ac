// How a diff names and ranks what changed.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "perfkit/analysis/diff.h"

namespace perfkit {

inline const Change& RankingOf(const RowChange& row) {
  return row.cpu_time ? *row.cpu_time : row.self_time;
}

bool IsLargerMove(const Change& a, const Change& b);

// Leaves the `count` that moved most, in that order, and none that did not move.
template <typename Item, typename ChangeOf>
void KeepLargest(std::vector<Item>& items, size_t count, const ChangeOf& change_of) {
  std::erase_if(items,
                [&](const Item& item) { return std::invoke(change_of, item).Difference() == 0; });
  std::ranges::sort(items, IsLargerMove, change_of);
  items.resize(std::min(items.size(), count));
}

// "syn 1.0.109 → 2.0.87"
std::string UpdateLabel(const Crate& base, const Crate& change);

}  // namespace perfkit
