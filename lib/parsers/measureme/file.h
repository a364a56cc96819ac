// What a Profile holds: a page directory and a string index over a source.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "parsers/measureme/format.h"
#include "parsers/measureme/pages.h"
#include "parsers/measureme/string_index.h"
#include "perfkit/base/compression.h"
#include "perfkit/base/limits.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/model/metadata.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {
class ProfileSet;
}  // namespace perfkit

namespace perfkit::measureme {

struct File {
  explicit File(const SharedSource& source)
      : streams{Stream(source), Stream(source), Stream(source)} {}

  const std::string& name() const { return streams[kEvents].name(); }

  Streams streams;
  Layout layout;
  Limits limits;
  size_t threads = 1;  // As in ReadOptions.
  StringIndex index;
  uint64_t event_count = 0;
  std::optional<Metadata> metadata;
  Diagnostics diagnostics;
};

// How to read one member of `set`.
ReadOptions MemberOptions(const ProfileSet& set, const Monitor& monitor);

// Profile::Read, for a caller that has unpacked the input to see what it is.
absl::StatusOr<Profile> ReadProfile(const Decompressed& input, const ReadOptions& options);

}  // namespace perfkit::measureme
