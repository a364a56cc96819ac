// Finds out which intervals a trace must lose to fit a size.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "perfkit/base/sink.h"

namespace perfkit::trace {

// Takes a trace in a rehearsal, and keeps only how many bytes went to each length of interval.
class SizeMeter final : public Sink {
 public:
  absl::Status Write(std::string_view bytes) override;

  // The bytes since the last of these calls belong to an interval this long, or to none.
  void Charge(uint64_t ticks);
  void ChargeToNone() { uncharged_ = 0; }

  uint64_t total() const { return total_; }

  // The lowest cut-off that brings the total within `size`, unless that would leave no interval.
  std::optional<uint64_t> CutOffFor(uint64_t size) const;

 private:
  uint64_t total_ = 0;
  uint64_t uncharged_ = 0;
  absl::flat_hash_map<uint64_t, uint64_t> bytes_by_length_;
};

}  // namespace perfkit::trace
