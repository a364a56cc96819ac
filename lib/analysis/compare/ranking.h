// The figure by which a diff ranks a row.
#pragma once

#include "perfkit/analysis/diff.h"

namespace perfkit {

inline const Change& RankingOf(const RowChange& row) {
  return row.cpu_time ? *row.cpu_time : row.self_time;
}

}  // namespace perfkit
