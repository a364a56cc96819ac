#include "storage/history/packs.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "base/text/fingerprint.h"

namespace perfkit::history {
namespace {

struct Group {
  StoredRuns runs;
  std::string pack;  // Empty for the last, which may still grow.
};

bool ClosesGroup(const std::string& run_id) {
  return run_id.ends_with("00") || run_id.ends_with("40") || run_id.ends_with("80") ||
         run_id.ends_with("c0");
}

std::vector<Group> GroupsOf(const StoredRuns& shelf) {
  constexpr size_t kLargest = 128;
  std::vector<Group> groups(1);
  std::string listing;
  for (const StoredRun& run : shelf) {
    groups.back().runs.push_back(run);
    listing += Cat(run.object.key, " ", run.object.size, "\n");
    if (!ClosesGroup(run.stamp.id) && groups.back().runs.size() < kLargest) continue;
    groups.back().pack = Cat(kPacksFolder, ShelfOf(run.track, run.stamp.branch),
                             Fingerprint(std::exchange(listing, {})), ".json.gz");
    groups.emplace_back();
  }
  return groups;
}

bool Lists(const std::vector<BlobInfo>& objects, const std::string& key) {
  return std::ranges::binary_search(objects, key, {}, &BlobInfo::key);
}

bool Holds(const Ledger& pack, const StoredRuns& runs) {
  return std::ranges::equal(pack.runs, runs, [](const Ledger::Run& packed, const StoredRun& run) {
    return packed.stamp.id == run.stamp.id && packed.stamp.commit == run.stamp.commit;
  });
}

}  // namespace

bool HasTurnToPack(const std::string& run_id) { return run_id.ends_with('0'); }

absl::Status RefreshPacks(const Objects& objects, const std::string& shelf, bool public_read) {
  constexpr size_t kMostAtOnce = 8;  // So that no one job does a whole history's packing.
  // In this order, a pack of runs that this writer has not seen is not seen either.
  ASSIGN_OR_RETURN(const std::vector<BlobInfo> packs,
                   objects.blobs().List(Cat(kPacksFolder, shelf), objects.monitor()));
  ASSIGN_OR_RETURN(const StoredRuns runs, objects.ListRuns(shelf));
  const std::vector<Group> groups = GroupsOf(runs);
  size_t written = 0;
  for (const Group& group : groups) {
    if (group.pack.empty() || Lists(packs, group.pack) || written == kMostAtOnce) continue;
    Diagnostics damage;
    ASSIGN_OR_RETURN(const Ledger pack, objects.GetRuns(group.runs, damage));
    if (!damage.empty()) continue;  // Readers must come upon it.
    RETURN_IF_ERROR(objects.Put(group.pack, pack, public_read));
    ++written;
  }
  for (const BlobInfo& pack : packs) {
    if (std::ranges::count(groups, pack.key, &Group::pack) == 0)
      RETURN_IF_ERROR(objects.blobs().Remove(pack.key, objects.monitor()));
  }
  return absl::OkStatus();
}

absl::StatusOr<Ledger> ReadShelf(const Objects& objects, const StoredRuns& all,
                                 const StoredRuns& wanted, const std::vector<BlobInfo>& packs,
                                 Diagnostics& diagnostics) {
  std::set<std::string> ids;
  for (const StoredRun& run : wanted) ids.insert(run.stamp.id);
  const auto is_unwanted = [&](const auto& run) { return !ids.contains(run.stamp.id); };
  std::vector<Group> groups = GroupsOf(all);
  std::erase_if(groups,
                [&](const Group& group) { return std::ranges::all_of(group.runs, is_unwanted); });
  std::vector<std::string> keys;
  for (const Group& group : groups) {
    if (Lists(packs, group.pack)) keys.push_back(group.pack);
  }
  ASSIGN_OR_RETURN(std::vector<std::optional<Ledger>> packed, objects.Get(keys, diagnostics));

  std::vector<Ledger> ledgers;
  auto next = packed.begin();
  for (Group& group : groups) {
    std::optional<Ledger> ledger = Lists(packs, group.pack) ? std::move(*next++) : std::nullopt;
    if (ledger && Holds(*ledger, group.runs)) {
      std::erase_if(ledger->runs, is_unwanted);
    } else {
      std::erase_if(group.runs, is_unwanted);
      ASSIGN_OR_RETURN(ledger, objects.GetRuns(group.runs, diagnostics));
    }
    if (!ledger->runs.empty()) ledgers.push_back(*std::move(ledger));
  }
  return Merged(std::move(ledgers));
}

}  // namespace perfkit::history
