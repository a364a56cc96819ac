// Telling a read that was refused from one that only found nothing.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace perfkit::storage {

inline constexpr const char* kStoredPayload = "perfkit/stored";

// Marks an error that shows the object to be there.
inline absl::Status OfStoredObject(absl::Status error) {
  error.SetPayload(kStoredPayload, absl::Cord());
  return error;
}

// To keys that may not list a bucket, it refuses a missing object just as a forbidden one.
inline bool MayHideAbsence(const absl::Status& error) {
  return absl::IsPermissionDenied(error) && !error.GetPayload(kStoredPayload).has_value();
}

}  // namespace perfkit::storage
