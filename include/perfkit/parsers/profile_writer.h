// Writing self-profiles in format 9, which measureme's tools read too.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/event.h"
#include "perfkit/model/metadata.h"

namespace perfkit {

struct ProfileWriterOptions {
  Metadata metadata;
  uint32_t page_bytes = 256 * 1024;  // From 1.
};

// Add each interval when it ends, as a profiler would: children before their parent.
//
//   ProfileWriter writer(sink);
//   writer.Interval("Query", "inner", /*thread=*/0, 20, 50);
//   writer.Interval("Query", "outer", /*thread=*/0, 0, 100);
//   absl::Status status = writer.Finish();
//
// The first error sticks, and Finish returns it. For one thread at a time.
class ProfileWriter {
 public:
  // `sink` must outlive the writer.
  explicit ProfileWriter(Sink& sink, const ProfileWriterOptions& options = {});
  ProfileWriter(ProfileWriter&&) noexcept;
  ProfileWriter& operator=(ProfileWriter&&) noexcept;
  ~ProfileWriter();

  // Times and values must be below 2^48 - 2, an interval must not end before it starts, and a
  // label or argument must not hold the separator byte 0x1E.
  void Add(const Event& event);

  // Short for Add, for events without arguments.
  void Interval(std::string_view kind, std::string_view label, uint32_t thread, uint64_t start,
                uint64_t end);
  void Instant(std::string_view kind, std::string_view label, uint32_t thread, uint64_t time);
  void Integer(std::string_view kind, std::string_view label, uint32_t thread, uint64_t value);

  // Call once, after the last event.
  absl::Status Finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace perfkit
