// The one door for input: it opens, unpacks and recognises whatever the library reads.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "parsers/benchmarks/results.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/input.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

// What a format holds, which decides the analyses that can take it.
enum class Content : uint8_t {
  kEvents,  // A self-profile.
  kTrace,   // The events of clang or lld.
  kNinjaLog,
  kCosts,       // In Callgrind's format, of which Cachegrind's is a part.
  kSavedCosts,  // As WriteCostsJson writes them.
  kBuild,       // What `record` keeps of a build beside its profiles.
  kBenchmarks,  // The results of a harness.
  kOtherJson,   // A saved summary or aggregate, or saved costs with their keys in another order.
  kUnknown,
};

struct OpenedInput : Decompressed {
  Content content = Content::kUnknown;
  // For content without events, this gives the error that says what the input is instead.
  absl::StatusOr<Profile> (*read_events)(const Decompressed&, const ReadOptions&) = nullptr;
  benchmarks::Results (*read_benchmarks)(const JsonValue&) = nullptr;  // For kBenchmarks.

  bool is_json() const { return content == Content::kSavedCosts || content == Content::kOtherJson; }
};

// A path must be a file's.
absl::StatusOr<OpenedInput> OpenAndRecognise(const Input& input, const ReadOptions& options);

// For a member of `set` that is not an open profile. Also gives the options to read it with.
absl::StatusOr<std::pair<OpenedInput, ReadOptions>> OpenMember(const ProfileSet& set, size_t index,
                                                               const Monitor& monitor);

// The content, for the price of unpacking one block. kUnknown for what cannot be read, which
// reading it then explains.
Content PeekAtContent(const Input& input, ReadOptions options);

// By its first few bytes. Nothing if it is compressed or cannot be read.
std::optional<bool> HoldsSelfProfile(const Source& file);

}  // namespace perfkit
