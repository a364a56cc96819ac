// S3's ListObjectsV2.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/storage/blob_store.h"
#include "storage/network/service.h"

namespace perfkit::storage {

struct ListingPage {
  std::vector<BlobInfo> blobs;
  std::string next_token;  // Empty on the last page.
};

absl::StatusOr<ListingPage> ParseListingPage(std::string_view xml);

// As BlobStore::List, for a store at `root` in the bucket. `root` is empty or ends in a slash.
absl::StatusOr<std::vector<BlobInfo>> ListObjects(Service& service, std::string_view root,
                                                  std::string_view prefix, const Monitor& monitor);

}  // namespace perfkit::storage
