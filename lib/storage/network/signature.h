// AWS Signature Version 4, which Google's XML API takes too.
#pragma once

#include <chrono>
#include <string_view>

#include "absl/status/status.h"
#include "perfkit/storage/open_store.h"
#include "storage/network/http.h"

namespace perfkit::storage {

// Adds the headers that sign `request` and all its headers so far. Its path and query must be
// canonical already: encoded as by EncodePath and EncodeComponent, and sorted. `body_sha256` is
// raw.
absl::Status Sign(Request& request, const Credentials& credentials, std::string_view region,
                  std::string_view body_sha256, std::chrono::system_clock::time_point now);

}  // namespace perfkit::storage
