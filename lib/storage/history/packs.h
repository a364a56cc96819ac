// Copies of many runs in one object, so that reading a long history takes few requests.
//
// Runs whose ids happen to end in a certain way each close a group, and a pack's key is a
// fingerprint of its group's listing. So writers agree on the packs without a word, a late run
// spoils only the pack that it falls into, and a pack that is missing or damaged loses nothing.
#pragma once

#include <string>
#include <vector>

#include "storage/history/objects.h"

namespace perfkit::history {

// Whether the writer of this run should call RefreshPacks. One in sixteen does.
bool HasTurnToPack(const std::string& run_id);

// Writes the packs that a shelf lacks, and removes those that no longer fit it.
absl::Status RefreshPacks(const Objects& objects, const std::string& shelf, bool public_read);

// The `wanted` runs of a shelf that holds `all`, merged. `packs` lists kPacksFolder.
absl::StatusOr<Ledger> ReadShelf(const Objects& objects, const StoredRuns& all,
                                 const StoredRuns& wanted, const std::vector<BlobInfo>& packs,
                                 Diagnostics& diagnostics);

}  // namespace perfkit::history
