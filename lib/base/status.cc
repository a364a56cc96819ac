#include "base/status.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <string>

#include "absl/strings/cord.h"
#include "perfkit/base/error_location.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

constexpr const char* kPathKey = "perfkit/path";
constexpr const char* kOffsetKey = "perfkit/offset";
constexpr const char* kLineKey = "perfkit/line";
constexpr const char* kMachineKey = "perfkit/machine";

bool NeedsPlace(const absl::Status& status) {
  return !status.ok() && !absl::IsCancelled(status) && !status.GetPayload(kPathKey).has_value();
}

absl::Status Placed(const absl::Status& status, std::string_view path, std::string_view detail) {
  absl::Status placed = Reworded(status, Prose(path, detail, ": ", status));
  placed.SetPayload(kPathKey, absl::Cord(ToAbsl(path)));
  return placed;
}

std::optional<uint64_t> NumberPayload(const absl::Status& status, const char* key) {
  const auto payload = status.GetPayload(key);
  return payload ? ParseNumber<uint64_t>(std::string(*payload)) : std::nullopt;
}

}  // namespace

absl::Status StatusOfErrno(int error_number, std::string_view action) {
  constexpr std::array kAboutPath = {ENOENT, ENOTDIR, EISDIR, EACCES, EPERM, ELOOP, ENAMETOOLONG};
  const absl::Status status = absl::ErrnoToStatus(error_number, ToAbsl(action));
  return std::ranges::count(kAboutPath, error_number) > 0 ? status : MachineFault(status);
}

absl::Status MachineFault(absl::Status status) {
  status.SetPayload(kMachineKey, absl::Cord());
  return status;
}

bool IsFaultOfInput(const absl::Status& status) {
  if (status.GetPayload(kMachineKey).has_value()) return false;
  return absl::IsDataLoss(status) || absl::IsFailedPrecondition(status) ||
         absl::IsResourceExhausted(status) || absl::IsNotFound(status) ||
         absl::IsPermissionDenied(status) || absl::IsUnimplemented(status);
}

absl::Status OverLimit(std::string_view what, std::string_view name, uint64_t limit) {
  return Prose(what, " is over the limit of ", FormatCount(limit),
               "; if the input is sound, raise it with ", remedy::With("limits", Cat(name, "=N")))
      .ToStatus(absl::StatusCode::kResourceExhausted);
}

absl::Status Reworded(const absl::Status& status, const Prose& message) {
  return message.ToStatusLike(status);
}

absl::Status InFile(std::string_view path, const absl::Status& status) {
  return NeedsPlace(status) ? Placed(status, path, "") : status;
}

absl::Status AtOffset(std::string_view path, uint64_t offset, const absl::Status& status) {
  if (!NeedsPlace(status)) return status;
  absl::Status placed = Placed(status, path, Cat(": offset ", offset));
  // From a view: clang and g++ give different link names to the constructor that takes a string.
  placed.SetPayload(kOffsetKey, absl::Cord(ToAbsl(Cat(offset))));
  return placed;
}

absl::Status AtLine(std::string_view path, uint64_t line, const absl::Status& status) {
  if (!NeedsPlace(status)) return status;
  absl::Status placed = Placed(status, path, Cat(": line ", line));
  placed.SetPayload(kLineKey, absl::Cord(ToAbsl(Cat(line))));
  return placed;
}

absl::Status Recoverable(const absl::Status& status) {
  return Reworded(
      status, Prose(Unrecoverable(status), "; ", remedy::Use("recover"), " to read what is left"));
}

absl::Status Unrecoverable(const absl::Status& status) {
  return Reworded(status, Prose(status).WithoutAdvice("recover"));
}

ErrorLocation LocationOf(const absl::Status& status) {
  return {.path = std::string(status.GetPayload(kPathKey).value_or(absl::Cord())),
          .offset = NumberPayload(status, kOffsetKey),
          .line = NumberPayload(status, kLineKey)};
}

}  // namespace perfkit
