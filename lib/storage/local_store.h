// A blob store in a folder.
#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit::storage {

absl::StatusOr<std::shared_ptr<BlobStore>> OpenLocalStore(const std::filesystem::path& root);

// Null when there is no file at `path`.
absl::StatusOr<SharedSource> OpenLocalObject(const std::filesystem::path& path,
                                             const ReadOptions& options);

}  // namespace perfkit::storage
