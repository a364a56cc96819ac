#include "perfkit/base/monitor.h"

namespace perfkit {

absl::Status Monitor::Check() const {
  return cancel.cancelled() ? absl::CancelledError("cancelled") : absl::OkStatus();
}

absl::Status Monitor::Report(std::string_view task, uint64_t done, uint64_t total) const {
  if (on_progress) on_progress({.task = task, .done = done, .total = total});
  return Check();
}

}  // namespace perfkit
