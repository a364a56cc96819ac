#include "valgrind/failure.h"

#include <string>

#include "absl/strings/cord.h"
#include "base/text/text.h"

namespace perfkit {
namespace {

constexpr const char* kKindKey = "perfkit/valgrind-failure";
constexpr const char* kNumberKey = "perfkit/valgrind-failure-number";

std::optional<int> NumberAt(const absl::Status& status, const char* key) {
  return ParseNumber<int>(std::string(status.GetPayload(key).value_or(absl::Cord())));
}

}  // namespace

absl::Status valgrind::Failed(absl::Status status, FailureKind kind, int number) {
  // From views: clang and g++ give different link names to the constructor that takes a string.
  status.SetPayload(kKindKey, absl::Cord(ToAbsl(Cat(static_cast<int>(kind)))));
  status.SetPayload(kNumberKey, absl::Cord(ToAbsl(Cat(number))));
  return status;
}

std::optional<ValgrindFailure> ValgrindFailureOf(const absl::Status& status) {
  const std::optional<int> kind = NumberAt(status, kKindKey);
  if (!kind) return std::nullopt;
  return ValgrindFailure{.kind = static_cast<ValgrindFailure::Kind>(*kind),
                         .number = NumberAt(status, kNumberKey).value_or(0)};
}

}  // namespace perfkit
