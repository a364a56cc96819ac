// The container: pages of three streams, interleaved in one file.
#pragma once

#include "absl/status/statusor.h"
#include "parsers/events/stream.h"
#include "parsers/measureme/format.h"

namespace perfkit::measureme {

// Checks the file's header, and returns its layout.
absl::StatusOr<Layout> ReadFileHeader(const Source& file);

// Adds pages to `streams` up to the end of the file or the first error. Of a page that is cut off,
// it adds what there is.
absl::Status ScanPages(const Source& file, Streams& streams, const Monitor& monitor);

}  // namespace perfkit::measureme
