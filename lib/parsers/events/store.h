// The one form in which every compiler's events reach the analyses: fixed-size records and their
// strings, read on demand. It is what a Profile holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "parsers/events/layout.h"
#include "parsers/events/stream.h"
#include "parsers/events/string_index.h"
#include "perfkit/base/limits.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/model/metadata.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::events {

struct Store {
  Store(const SharedSource& events, const SharedSource& strings)
      : streams{Stream(events), Stream(strings), Stream(strings)} {}

  const std::string& name() const { return streams[kEvents].name(); }

  std::string_view compiler;  // Which wrote the events. It picks their dialect.
  Streams streams;
  Layout layout;
  Limits limits;
  size_t threads = 1;  // As in ReadOptions.
  StringIndex index;
  uint64_t event_count = 0;
  std::optional<Metadata> metadata;
  Diagnostics diagnostics;
};

}  // namespace perfkit::events
