// Moving whole files: fetching inputs, and copying programs and profiles.
#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// Through the caller's `open_store`, if there is one.
absl::StatusOr<std::shared_ptr<BlobStore>> OpenStore(const Context& context,
                                                     std::string_view location);

// Does nothing if the work folder has it already.
absl::Status FetchInput(Context& context, const std::string& name, const InputToFetch& input);

// The object at a path or URL, without any compression.
absl::Status SaveUnpacked(const Context& context, std::string_view location,
                          const std::filesystem::path& to);

// Replaces `to` whole or not at all, with the permissions of `from`. Creates its folder.
absl::Status ReplaceFile(const std::filesystem::path& from, const std::filesystem::path& to,
                         const Monitor& monitor);
// The same, as one of the session's actions.
absl::Status CopyFile(Context& context, const std::filesystem::path& from,
                      const std::filesystem::path& to);

}  // namespace perfkit::pgo
