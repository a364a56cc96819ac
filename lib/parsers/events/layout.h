// How the event store lays out its bytes. This is measureme's own layout, formats 8 and 9, so
// rustc's files are read in place. docs/formats.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/io/little_endian.h"

namespace perfkit::events {

inline constexpr uint32_t kOldestVersion = 8;
inline constexpr uint32_t kNewestVersion = 9;
// Each stream opens with four letters and the version.
inline constexpr size_t kHeaderBytes = 8;

enum StreamTag : uint8_t { kEvents, kStringData, kStringIndex };

// Ids up to the metadata's are virtual: the index gives their address in the string data.
inline constexpr uint64_t kMetadataId = 100'000'001;
inline constexpr uint64_t kInvalidId = 100'000'002;
inline constexpr uint64_t kFirstAddressId = 100'000'003;

inline constexpr char kReference = '\xFE';
inline constexpr char kTerminator = '\xFF';
inline constexpr char kArgumentSeparator = '\x1E';

// An event's second value is one of these, or else the end of an interval.
inline constexpr uint64_t kInstantMarker = 0xFFFF'FFFF'FFFF;
inline constexpr uint64_t kIntegerMarker = 0xFFFF'FFFF'FFFE;

// The two versions differ only in the width of ids and addresses.
struct Layout {
  uint32_t version = kNewestVersion;

  constexpr size_t id_bytes() const { return version == kOldestVersion ? 4 : 8; }
  constexpr size_t record_bytes() const { return (2 * id_bytes()) + 16; }
  constexpr size_t index_entry_bytes() const { return 2 * id_bytes(); }

  uint64_t LoadId(const char* bytes) const {
    return id_bytes() == 4 ? LoadLittleEndian<uint32_t>(bytes) : LoadLittleEndian<uint64_t>(bytes);
  }
};

}  // namespace perfkit::events
