// Recognises LLVM's instrumentation profiles, raw (.profraw), indexed (.profdata) and text.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

inline constexpr uint64_t kRawMagic = 0xff6c70726f667281;

// Bits of the word that also holds the version.
inline constexpr uint64_t kLoopEntries = uint64_t{1} << 55;
inline constexpr uint64_t kIrLevel = uint64_t{1} << 56;
inline constexpr uint64_t kContextSensitive = uint64_t{1} << 57;
inline constexpr uint64_t kEntryBlock = uint64_t{1} << 58;
inline constexpr uint64_t kByteCoverage = uint64_t{1} << 60;
inline constexpr uint64_t kFunctionEntryOnly = uint64_t{1} << 61;

enum class Form : uint8_t { kRaw, kIndexed, kText };

struct ProfileHeader {
  Form form = Form::kRaw;
  uint32_t version = 0;  // For text, the indexed version that it takes to hold the same.
  // The flags that give counters their meaning. Profiles that differ here must not be summed.
  uint64_t instrumentation = 0;
};

// Also checks that an indexed profile is whole, which llvm-profdata takes on trust.
absl::StatusOr<ProfileHeader> ReadProfileHeader(const Source& source);

// Such as "IR-level instrumentation with byte coverage".
std::string DescribeInstrumentation(uint64_t instrumentation);

// Whether any counter of an indexed profile is above zero. True for versions that are not known.
absl::StatusOr<bool> HasCounts(const Source& indexed);

// An indexed profile's functions, by the hash of the name that instrumented programs know them by.
using NamesByHash = std::map<uint64_t, std::string>;
absl::StatusOr<NamesByHash> ReadNames(const Source& indexed);

}  // namespace perfkit::profraw
