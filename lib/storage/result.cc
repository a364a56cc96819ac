#include "perfkit/storage/result.h"

#include "analysis/results/parts.h"

namespace perfkit {

Result ToResult(const Kept<std::vector<BlobInfo>>& objects) {
  const auto rows = [=] {
    return TableOf({{"key"}, {"size", "", Measure::kBytes}}, *objects,
                   [](const BlobInfo& each) { return Cells{each.key, each.size}; });
  };
  return Result({.tables = {{"rows", rows}}});
}

Result ToResult(const Kept<std::vector<StoredProfile>>& profiles) {
  return Result({.tables = {{"rows", [=] { return ToTable(*profiles); }}},
                 .write_json = [=](Sink& out) { return WriteStoredProfilesJson(*profiles, out); }});
}

Result ToResult(const CacheStatistics& statistics) {
  const Table facts = OneRow({{CountColumn("hits"), statistics.hits},
                              {CountColumn("misses"), statistics.misses},
                              {CountColumn("entries"), statistics.entries}});
  return Result({.tables = {{"facts", [=] { return facts; }}}});
}

}  // namespace perfkit
