// Notices a profile whose pages are all whole, but whose last ones were never written. Both calls
// need the file's index and its count of events.
#pragma once

#include "absl/status/statusor.h"
#include "parsers/events/store.h"
#include "parsers/measureme/format.h"

namespace perfkit::measureme {

// kDataLoss if the string index shows it.
absl::Status CheckIndexIsWhole(const Store& file);

// Whether one of the last events, which have the newest names, has a name that lies past the end.
absl::StatusOr<bool> LastEventsLackNames(const Store& file);

}  // namespace perfkit::measureme
