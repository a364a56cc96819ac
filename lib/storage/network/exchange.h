// One request and its response, on a libcurl handle.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"
#include "storage/network/curl.h"
#include "storage/network/http.h"

namespace perfkit::storage {

// As HttpClient::Send. Leaves `handle` with its connections and without its options.
absl::StatusOr<Response> RunExchange(const Curl& curl, CURL* handle, const StoreOptions& options,
                                     const Request& request);

}  // namespace perfkit::storage
