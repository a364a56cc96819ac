// AWS's shared credentials and config files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace perfkit::storage {

// Names are in lower case. A setting nested under another is "s3.addressing_style".
using AwsSettings = std::map<std::string, std::string>;

inline constexpr std::string_view kProfileSection = "profile";

// The settings under [KIND NAME], or for a profile under [NAME] too. Nothing when the file or that
// section is missing.
absl::StatusOr<std::optional<AwsSettings>> ReadAwsSection(const std::filesystem::path& file,
                                                          std::string_view kind,
                                                          std::string_view name);

}  // namespace perfkit::storage
