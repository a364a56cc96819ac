// From what the user named to the files of a merge.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

// LiveFold moves files into the folder "perfkit-batch-N", writes their sum to
// "perfkit-batch-N.folded", and removes the folder. Once the sum is there the folder does not
// count, so however that is interrupted, every run counts once.
inline constexpr std::string_view kBatchPrefix = "perfkit-batch-";
inline constexpr std::string_view kFoldedSuffix = ".folded";

// The files in `folder` and below it that count, sorted.
absl::StatusOr<std::vector<std::string>> ListProfileFiles(const std::filesystem::path& folder);

// `output` may be empty.
absl::StatusOr<std::vector<std::string>> ListInputFiles(const MergeInputs& inputs,
                                                        const std::filesystem::path& output);

bool IsFoldedFile(std::string_view path);

// Removes one file, and what an interrupted LiveFold left with it.
absl::Status RemoveProfileFile(const std::string& path);

// If `path` was the last file in a batch's folder, removes that.
void RemoveEmptyBatchOf(const std::string& path);

}  // namespace perfkit::pgo
