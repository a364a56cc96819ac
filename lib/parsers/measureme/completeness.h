// Notices a profile whose pages are all whole, but whose last ones were never written.
#pragma once

#include "absl/status/status.h"
#include "parsers/measureme/file.h"

namespace perfkit::measureme {

// kDataLoss where the file shows it. Needs the file's index and count of events.
absl::Status CheckComplete(const File& file);

}  // namespace perfkit::measureme
