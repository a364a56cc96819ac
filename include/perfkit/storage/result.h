// What a store or a cache holds, as a Result.
#pragma once

#include <vector>

#include "perfkit/analysis/result.h"
#include "perfkit/storage/summary_cache.h"

namespace perfkit {

// These have "rows".
Result ToResult(const Kept<std::vector<BlobInfo>>& objects);
Result ToResult(const Kept<std::vector<StoredProfile>>& profiles);

// "facts".
Result ToResult(const CacheStatistics& statistics);

}  // namespace perfkit
