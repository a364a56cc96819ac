// Turns the paths and prefixes that the user gave into the list of files to merge.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

// LiveFold writes its sums to "perfkit-batch-N.folded". Release 0.1.0 first moved their files into
// a folder "perfkit-batch-N", which does not count once the sum is there.
inline constexpr std::string_view kBatchPrefix = "perfkit-batch-";
inline constexpr std::string_view kFoldedSuffix = ".folded";

// How the name of the hidden folder starts in which a merge keeps the files that it is to delete.
inline constexpr std::string_view kClaimPrefix = ".perfkit-tmp-claim-";

struct InputFile {
  std::string name;
  // The symbolic links among the inputs that lead to it. `name` is one of them only if the inputs
  // reach the file in no other way.
  std::vector<std::string> links;

  bool is_behind_link() const { return !links.empty() && links.front() == name; }
  // What deleting the input removes: the links, and then the file unless it is behind them.
  std::vector<std::string> Names() const;
};

struct InputFiles {
  std::vector<InputFile> files;  // Each once, and without the output.
  bool names_output = false;
  bool covers_output = false;  // It lies in one of the folders, or has one of the prefixes.
};

// `output` may be empty.
absl::StatusOr<InputFiles> ListInputFiles(const MergeInputs& inputs,
                                          const std::filesystem::path& output);

// `inputs` without the paths and prefixes that match no file.
MergeInputs WithoutAbsent(MergeInputs inputs);

// The folders named by kClaimPrefix that may hold some of `inputs`.
absl::StatusOr<std::vector<std::filesystem::path>> ListClaimFolders(const MergeInputs& inputs);

// Where writing to `output` would put the file, be that through a link that leads nowhere yet.
std::filesystem::path RealOutput(const std::filesystem::path& output);

// The number that a profile's name ends in, before its extension.
std::optional<int> ProcessIdInName(std::string_view path);

bool IsFoldedFile(std::string_view path);

// Call before `path` goes: if it is a sum, removes the folder that would count again without it.
absl::Status RemoveBatchHiddenBy(const std::string& path);

// If `path` was the last file in a batch's folder, removes that.
void RemoveEmptyBatchOf(const std::string& path);

}  // namespace perfkit::pgo
