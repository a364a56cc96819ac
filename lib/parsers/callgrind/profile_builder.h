// Gathers the parts of many files under one list of events and one of functions.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "base/text/string_pool.h"
#include "perfkit/base/limits.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// Valgrind has about 25. The ceiling bounds what one short line can make us allocate.
inline constexpr size_t kMostEvents = 64;

class ProfileBuilder {
 public:
  explicit ProfileBuilder(const Limits& limits) : name_budget_(limits.label_bytes) {}

  uint32_t Name(std::string_view text) { return names_.Intern(text); }

  // The index in CostProfile::functions, from three results of Name.
  absl::StatusOr<uint32_t> Function(uint32_t object, uint32_t file, uint32_t name);

  // The costs of `part` follow `events`.
  absl::Status AddPart(CostPart part, const std::vector<std::string>& events);

  const std::vector<CostPart>& parts() const { return profile_.parts; }
  void DropPartsFrom(size_t index);

  absl::StatusOr<CostProfile> Finish() &&;

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

  // An object, a file and a name, each a result of Name.
  using Names = std::array<uint32_t, 3>;

  struct Home {
    uint32_t object = kNone;
    uint32_t file = kNone;
    uint32_t function = kNone;
  };

  CostProfile profile_;
  std::vector<size_t> event_counts_;  // Of each part, as its file had them.
  StringPool names_;
  // Spelled out only by Finish, so that what each call looks up stays small and close together.
  std::vector<Names> functions_;
  // Nearly every name belongs to one function, so only its namesakes need a hash table.
  std::vector<Home> first_by_name_;
  absl::flat_hash_map<Names, uint32_t> namesakes_;
  uint64_t name_budget_;
  uint64_t name_bytes_ = 0;
};

}  // namespace perfkit::callgrind
