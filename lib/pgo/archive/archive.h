// Unpacks tar archives from untrusted sources.
#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::pgo {

// Reads ustar, GNU and pax archives, compressed or not, into `folder`, which must be empty. A name
// or a link that leads outside it is an error, as is anything but a file, a folder or a link.
absl::Status UnpackArchive(SharedSource archive, const std::filesystem::path& folder,
                           const ReadOptions& options);

}  // namespace perfkit::pgo
