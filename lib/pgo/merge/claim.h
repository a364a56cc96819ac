// Makes files safe to delete, while programs and other merges may be at work on them.
//
// A file is read where it lies. Before the output is replaced, the file moves into a claim folder,
// where no program that goes by its name and no other merge finds it. If it then turns out to have
// changed, the sum is made again. Only what is in a claim folder is ever deleted.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/file_use.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/input_set.h"
#include "pgo/merge/turn.h"

namespace perfkit::pgo {

// What becomes of a file that may be read, but not deleted.
enum class Undeletable : uint8_t { kMerge, kLeaveOut };

// The files that one merge means to delete. Those that it does not are put back when this goes.
class Claim {
 public:
  // `turn` must outlive the claim.
  Claim(Turn& turn, Undeletable undeletable, Monitor monitor)
      : turn_(&turn), undeletable_(undeletable), monitor_(std::move(monitor)) {}
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim();

  // Leaves out the files that are in use. Those that the output `holds_already` are only deleted.
  absl::Status Add(const std::vector<InputFile>& files, bool holds_already = false);

  // What to sum. These must be the first inputs of the set that Secure is given.
  std::vector<InputSet::Input> Inputs() const;

  // Takes the files that went into a sum. False if any was not as it had been read: then
  // Inputs() has changed, and the sum or its failure means nothing.
  absl::StatusOr<bool> Secure(const InputSet& read, bool has_sum);

  // What the receipt must list, after a Secure that gave true.
  std::vector<std::string> Marks() const;

  // Call once the output and the turn's receipt hold the files. Gives the number deleted.
  absl::StatusOr<uint64_t> Delete();
  // Leaves the files in their claim folders, for the next merge to this output to settle. Call it
  // when the output may not have reached the disk.
  void Abandon() { folders_.clear(); }

  // About the files that were left out, or merged and not deleted.
  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    InputFile file;
    std::string path;                // Where its bytes are now.
    std::optional<FileStamp> stamp;  // From before they were last read.
    std::vector<std::string> moved;  // Its names in claim folders.
    absl::Status undeletable;
    bool is_taken = false;
    bool is_dropped = false;
    bool needs_reading = true;
    bool is_merged = false;
  };

  absl::StatusOr<FileUse> LookUntil(const Entry& entry, Writer tolerated,
                                    Clock::time_point deadline, UseProbe& probe) const;
  // Whether all of them were as their stamps say.
  absl::StatusOr<bool> Take(const std::vector<Entry*>& entries);
  absl::Status Move(Entry& entry);
  absl::Status Drop(Entry& entry, std::string_view reason);
  absl::Status DropVanished(Entry& entry);
  static absl::Status Release(Entry& entry);

  Turn* turn_;
  Undeletable undeletable_;
  Monitor monitor_;
  std::vector<Entry> entries_;
  std::set<std::string> folders_;
  Diagnostics diagnostics_;
  bool has_lost_files_ = false;
};

}  // namespace perfkit::pgo
