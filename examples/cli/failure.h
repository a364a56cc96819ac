// The command turns the library's statuses into exceptions, so that each subcommand reads as a
// straight line.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "perfkit/base/remedy.h"

namespace perfkit::cli {

enum class ExitStatus : uint8_t {
  kDone = 0,
  kFailed = 1,
  kWrongCall = 2,
  kGateTripped = 3,
  kNotStored = 4,
};

class Failure : public std::runtime_error {
 public:
  Failure(ExitStatus exit_status, const std::string& message)
      : std::runtime_error(message), exit_status_(exit_status) {}

  ExitStatus exit_status() const { return exit_status_; }

 private:
  ExitStatus exit_status_;
};

[[noreturn]] inline void WrongCall(const std::string& message) {
  throw Failure(ExitStatus::kWrongCall, message);
}

// The library keeps kInvalidArgument for what its caller asked, never for what an input holds.
inline void Must(const absl::Status& status) {
  if (status.ok()) return;
  throw Failure(absl::IsInvalidArgument(status) ? ExitStatus::kWrongCall : ExitStatus::kFailed,
                MessageIn(AsFlag, status));
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

}  // namespace perfkit::cli
