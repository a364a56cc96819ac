// Costs as measureme's JSON spells them: Rust's Duration, {"secs", "nanos"}. For a counter that is
// not a clock, "secs" holds the billions.
#pragma once

#include <cstdint>

#include "base/text/json_reader.h"
#include "base/text/json_writer.h"

namespace perfkit {

inline constexpr uint64_t kNanosPerSecond = 1'000'000'000;

inline void WriteDuration(JsonWriter& json, uint64_t cost) {
  json.Object([&] {
    json.Field("secs", cost / kNanosPerSecond);
    json.Field("nanos", cost % kNanosPerSecond);
  });
}

inline uint64_t ReadDuration(const JsonValue& json) {
  const uint64_t seconds = json["secs"].Unsigned();
  const uint64_t nanos = json["nanos"].Unsigned();
  if (seconds > (UINT64_MAX - nanos) / kNanosPerSecond) json.Reject("under 2^64 nanoseconds");
  return (seconds * kNanosPerSecond) + nanos;
}

}  // namespace perfkit
