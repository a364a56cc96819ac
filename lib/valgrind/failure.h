// Errors that say which step of a run went wrong.
#pragma once

#include "absl/status/status.h"
#include "perfkit/valgrind/run.h"

namespace perfkit::valgrind {

using FailureKind = ValgrindFailure::Kind;

// `status`, marked for ValgrindFailureOf.
absl::Status Failed(absl::Status status, FailureKind kind, int number = 0);

}  // namespace perfkit::valgrind
