#include "render/trace/size_meter.h"

#include <map>
#include <utility>

namespace perfkit::trace {
namespace {

// Bounds the number of lengths, and gives a cut-off that is easy to read.
uint64_t FirstThreeDigits(uint64_t value) {
  uint64_t scale = 1;
  for (; value >= 1000; value /= 10) scale *= 10;
  return value * scale;
}

}  // namespace

absl::Status SizeMeter::Write(std::string_view bytes) {
  total_ += bytes.size();
  uncharged_ += bytes.size();
  return absl::OkStatus();
}

void SizeMeter::Charge(uint64_t ticks) {
  bytes_by_length_[FirstThreeDigits(ticks)] += std::exchange(uncharged_, 0);
}

std::optional<uint64_t> SizeMeter::CutOffFor(uint64_t size) const {
  uint64_t left = total_;
  for (const auto& [length, bytes] : std::map(bytes_by_length_.begin(), bytes_by_length_.end())) {
    if (left <= size) return length;
    left -= bytes;
  }
  return std::nullopt;
}

}  // namespace perfkit::trace
