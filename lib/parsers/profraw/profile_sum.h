// The sum of the raw profiles of one binary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "model/profile_counts.h"
#include "parsers/profraw/raw_profile.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

// The first profile serves as the model: later ones are compared with it, their call targets are
// translated to its addresses, and the sum is written in its shape. Match and Check read only the
// model, so other threads may call them at any time.
class ProfileSum {
 public:
  // A profile of this binary on its way in: Match, then Check, then Add.
  struct Run {
    RawProfile profile;
    uint64_t shift = 0;  // How far from the model the binary was loaded.
    // The model's address for each function that did not move with the rest, such as one of libc.
    absl::flat_hash_map<uint64_t, uint64_t> strays;
    uint64_t counter_bound = 0;  // No counter is larger.
    size_t value_bytes = 0;
  };

  // An empty sum. Null if `model` has unaligned counters, or values that cannot be translated.
  static absl::StatusOr<std::unique_ptr<ProfileSum>> Create(const RawProfile& model);

  ProfileSum(const ProfileSum&) = delete;
  ProfileSum& operator=(const ProfileSum&) = delete;

  // Nothing if `profile` is of another binary. Its records, the larger half of it, are not taken
  // from memory but streamed from `file`, which keeps them from flushing the processor's cache.
  absl::StatusOr<std::optional<Run>> Match(const RawProfile& profile, const Source& file,
                                           uint64_t records_offset) const;
  // Validates the counters and values, and completes `run`.
  absl::Status Check(Run& run) const;
  // False if a counter could pass what llvm-profdata accepts. An empty sum always has room.
  bool HasRoomFor(const Run& run) const;
  void Add(const Run& run);

  // The sum as one raw profile. Leaves this one empty, and adds its calls to `calls`.
  std::string Take(IndirectCalls& calls);

  size_t memory_bytes() const;

 private:
  struct Value {
    uint64_t value;
    uint64_t count;
  };
  // The value sites of one kind in one function.
  struct SiteRange {
    uint32_t kind;
    uint32_t count;
  };
  // The values of one function, which take one block in a file.
  struct Block {
    uint32_t range_count = 0;
    SiteRange ranges[2]{};
  };

  explicit ProfileSum(const RawProfile& model);

  absl::StatusOr<bool> IndexRecords();
  bool MatchRecords(std::string_view records, size_t offset, Run& run) const;
  void AddValue(std::vector<Value>& site, uint32_t kind, Value more);
  void AddValues(const Run& run);
  void AppendSites(const SiteRange& range, size_t first_site, std::string& bytes,
                   IndirectCalls& calls);

  std::string model_bytes_;
  RawProfile model_;
  absl::flat_hash_set<uint64_t> addresses_;
  std::vector<Block> blocks_;

  std::vector<uint64_t> counters_;
  uint64_t counter_bound_ = 0;
  std::vector<std::vector<Value>> sites_;  // Each sorted by value.
  size_t value_count_ = 0;
};

}  // namespace perfkit::profraw
