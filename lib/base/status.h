// Making errors and passing them up.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/prose.h"
#include "base/text/text.h"

#define RETURN_IF_ERROR(...)                                                              \
  do {                                                                                    \
    if (absl::Status returned_status = (__VA_ARGS__); !returned_status.ok()) [[unlikely]] \
      return returned_status;                                                             \
  } while (false)

#define ASSIGN_OR_RETURN(target, ...) \
  ASSIGN_OR_RETURN_THROUGH(JOIN_TOKENS(result_on_line_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define ASSIGN_OR_RETURN_THROUGH(result, target, ...) \
  auto result = (__VA_ARGS__);                        \
  if (!result.ok()) [[unlikely]]                      \
    return std::move(result).status();                \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define JOIN_TOKENS(a, b) JOIN_EXPANDED_TOKENS(a, b)
#define JOIN_EXPANDED_TOKENS(a, b) a##b

namespace perfkit {

// Each of these takes the parts of a Prose: text, numbers, remedies, and statuses to quote.

// The caller asked for something that makes no sense.
template <typename... Parts>
absl::Status InvalidArgument(const Parts&... parts) {
  return Prose(parts...).ToStatus(absl::StatusCode::kInvalidArgument);
}

// Input is damaged, cut off or not of the expected format.
template <typename... Parts>
absl::Status DataLoss(const Parts&... parts) {
  return Prose(parts...).ToStatus(absl::StatusCode::kDataLoss);
}

// A file, program or object is not there.
template <typename... Parts>
absl::Status NotFound(const Parts&... parts) {
  return Prose(parts...).ToStatus(absl::StatusCode::kNotFound);
}

// The input is sound, but the job cannot be done with it or on this machine.
template <typename... Parts>
absl::Status FailedPrecondition(const Parts&... parts) {
  return Prose(parts...).ToStatus(absl::StatusCode::kFailedPrecondition);
}

absl::Status StatusOfErrno(int error_number, std::string_view action);

// "<parts>: <what errno means>", with the code that fits.
template <typename... Parts>
absl::Status SystemError(int error_number, const Parts&... parts) {
  return StatusOfErrno(error_number, Cat(parts...));
}

// Marks an error as the machine's, such as a lack of memory or of a temporary folder. SystemError
// does so by itself, unless the error is about the path that it was given.
absl::Status MachineFault(absl::Status status);

// Whether the error lies with one input, so that a call over several may skip that input. Any other
// error, of the machine, the network or the caller, must fail the call.
bool IsFaultOfInput(const absl::Status& status);

// "<what> is over the limit <name> of <limit>", and how to raise it. `name` is a field of Limits.
absl::Status OverLimit(std::string_view what, std::string_view name, uint64_t limit);

inline std::string_view MessageOf(const absl::Status& status) { return ToStd(status.message()); }

// The same code and location with other words.
absl::Status Reworded(const absl::Status& status, const Prose& message);

// These lead the message with the place, and record it for LocationOf. An error that has a place
// already, a cancellation and OK pass through.
absl::Status InFile(std::string_view path, const absl::Status& status);
absl::Status AtOffset(std::string_view path, uint64_t offset, const absl::Status& status);
absl::Status AtLine(std::string_view path, uint64_t line, const absl::Status& status);

// Adds that `recover` would get past this error.
absl::Status Recoverable(const absl::Status& status);
// Takes that advice off the end again, for a caller that cannot recover.
absl::Status Unrecoverable(const absl::Status& status);

}  // namespace perfkit
