// Cuts a trace between its events, into documents that are each a trace. A slice stays in the
// processor's cache while it is parsed, and no trace is too large.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/limits.h"
#include "perfkit/base/source.h"

namespace perfkit::clang {

class Slicer {
 public:
  // That many bytes after a slice may be read.
  static constexpr size_t kPadding = 128;

  // Both must outlive this.
  Slicer(const Source& source, const Limits& limits) : source_(&source), limits_(&limits) {}

  // Empty at the end. Valid until the next call.
  absl::StatusOr<std::string_view> Next();

  // Where in the source the latest slice's first event is.
  uint64_t offset() const { return offset_; }

 private:
  const Source* source_;
  const Limits* limits_;
  uint64_t offset_ = 0;
  uint64_t next_offset_ = 0;
  std::string buffer_;
};

}  // namespace perfkit::clang
