// Reading objects from a service.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "storage/network/service.h"

namespace perfkit::storage {

// Null when `key` is not stored. After a cut, it goes on from where it was.
absl::StatusOr<SharedSource> Download(Service& service, const std::string& key,
                                      const ReadOptions& options);

// The object's headers without its body, or nothing when it is not stored.
absl::StatusOr<std::optional<Headers>> Probe(Service& service, const std::string& key,
                                             const Monitor& monitor);

}  // namespace perfkit::storage
