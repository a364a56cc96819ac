// Self-profiles as traces, for the Perfetto UI, chrome://tracing and their kin.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

enum class TraceFormat : uint8_t {
  kChrome,    // JSON with crox's records, in microseconds.
  kPerfetto,  // Perfetto's protobuf, in nanoseconds.
};

struct TraceOptions {
  TraceFormat format = TraceFormat::kChrome;
  // Leaves out shorter intervals. In microseconds, or in counts if the counter is not a clock.
  uint64_t minimum_duration = 0;
  // Numbers lanes from 0, and gives a finished thread's lane to the next thread to start.
  bool collapse_threads = false;
  // Raises `minimum_duration` until at most this many bytes reach the sink. The profiles are then
  // read about three times. kFailedPrecondition if not even the longest intervals fit.
  std::optional<uint64_t> max_size;
  size_t threads = 0;  // For several profiles. 0 means one per processor.
  Monitor monitor;
};

struct TraceResult {
  uint64_t intervals_kept = 0;
  uint64_t intervals_dropped = 0;
  uint64_t minimum_duration = 0;  // As given, or as `max_size` raised it.
  Diagnostics diagnostics;        // "trace_trimmed" says what `max_size` cost.
};

// Streams one process per profile, in memory that does not grow with the number of events. A child
// never leaves its parent. To compress, pass a Compressor.
//
// Both formats know only time. For another counter the trace holds raw counts, and both a label on
// each process and a diagnostic say so.
absl::StatusOr<TraceResult> WriteTrace(const ProfileSet& profiles, const TraceOptions& options,
                                       Sink& sink);

}  // namespace perfkit
