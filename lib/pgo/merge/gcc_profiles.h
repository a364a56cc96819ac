// GCC's profiles, which are a .gcda file for each object, found by its name.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {

inline constexpr std::string_view kGccArchiveSuffix = ".gcda.tar";

// The bytes by path, from the top of their folder.
using GcdaFiles = std::map<std::string, std::string>;

bool AreGccProfiles(const MergeInputs& inputs);

// A folder, an archive or one file.
absl::StatusOr<GcdaFiles> ReadGcdaFiles(const std::filesystem::path& path,
                                        const ReadOptions& options);
absl::StatusOr<GcdaFiles> ReadGcdaArchive(SharedSource archive, const ReadOptions& options);

// Replaces `folder` whole, unless it holds anything but such files.
absl::Status WriteGcdaFolder(const GcdaFiles& files, const std::filesystem::path& folder);

// What gcov-dump prints of these .gcda or .gcno files, which are of one version of GCC.
absl::StatusOr<std::string> DumpGccFiles(const std::vector<std::filesystem::path>& files,
                                         const ToolFinder& finder);

// As MergePgoProfiles.
absl::StatusOr<MergeResult> MergeGccProfiles(const MergeInputs& inputs,
                                             const std::filesystem::path& output,
                                             const MergeOptions& options);
absl::StatusOr<MergeResult> MergeGccProfiles(const MergeInputs& inputs, Sink& output,
                                             const MergeOptions& options);

}  // namespace perfkit::pgo
