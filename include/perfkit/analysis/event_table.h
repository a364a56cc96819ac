// A profile's events as a stream of tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "perfkit/arrow_abi.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/table.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

struct EventTableOptions {
  std::optional<uint32_t> thread;  // Only this thread's events.
  // Adds the columns `self_time`, `depth` and `parent`. They take a first pass over the events, and
  // 32 bytes of memory per interval.
  bool nesting = false;
  // Adds the column `arguments`. Expanding them is most of the work where they were recorded.
  bool arguments = true;
  size_t batch_rows = 65'536;  // From 1.
  Monitor monitor;
};

// Gives the events in the order of the file. docs/columns.md defines the columns. For one thread at
// a time.
class EventTableReader {
 public:
  // Keeps the profile open.
  static absl::StatusOr<EventTableReader> Create(Profile profile, EventTableOptions options = {});

  EventTableReader(EventTableReader&&) noexcept;
  EventTableReader& operator=(EventTableReader&&) noexcept;
  ~EventTableReader();

  // The next batch, which owns its data. At the end, the same columns with no rows.
  absl::StatusOr<Table> Next();

  const Diagnostics& diagnostics() const;

 private:
  class State;
  explicit EventTableReader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

// The same batches for Arrow, as by ToArrowStream. Nothing is read before the first is asked for.
// Then a first pass gives all batches one dictionary for `kind` and `label`, and one for
// `arguments` unless its distinct texts take over 64 MiB.
absl::StatusOr<ArrowArrayStream> ExportEvents(Profile profile, EventTableOptions options = {});

}  // namespace perfkit
