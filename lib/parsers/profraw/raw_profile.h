// The sections of one raw profile of version 8, 10 or 11. A file holds one or more, end to end.
//
//   header | binary ids | records | counters | names | values
//
// A record describes a function. Nothing gives the size of the values: ProfileSum walks them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/io/little_endian.h"

namespace perfkit::profraw {

// Where a record's fields lie. All versions start with two hashes and the counter pointer.
constexpr size_t kLongestHeader = 152;

struct RecordFormat {
  size_t size;
  size_t address_at;
  size_t counter_count_at;  // A u32, followed by one u16 count of value sites per kind.
  size_t value_kinds;
};

// Views into the bytes of a file.
struct RawProfile {
  uint64_t version_word = 0;
  RecordFormat format{};
  uint64_t counters_delta = 0;  // From the first record to the first counter, in the process.
  uint64_t names_address = 0;   // Moves with the program from run to run.

  std::string_view fixed_part;  // From the header to the start of the values.
  std::string_view binary_ids;
  std::string_view records;
  std::string_view counters;
  std::string_view names;
  std::string_view rest;  // The values, and whatever follows them in the file.
};

inline uint64_t Word(const char* bytes) { return LoadLittleEndian<uint64_t>(bytes); }

constexpr size_t PaddedTo8(size_t size) { return (size + 7) & ~size_t{7}; }

// Reads the profile at the start of `bytes`. Gives nothing for one whose counters are not plain
// sums, or whose format is not known here.
absl::StatusOr<std::optional<RawProfile>> ParseRawProfile(std::string_view bytes);

}  // namespace perfkit::profraw
