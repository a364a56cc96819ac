// The stores behind a network. network/remote.cc defines these, or no_network.cc in its place.
#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::storage {

// `url` has the scheme s3, gs, http or https.
absl::StatusOr<std::shared_ptr<BlobStore>> OpenRemoteStore(std::string_view url,
                                                           const StoreOptions& options);
absl::StatusOr<SharedSource> OpenRemoteObject(std::string_view url, const StoreOptions& options,
                                              const ReadOptions& read_options);

}  // namespace perfkit::storage
