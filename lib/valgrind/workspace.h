// A run's folder while the run is under way.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"
#include "parsers/callgrind/run_folder.h"

namespace perfkit::valgrind {

// Valgrind writes into a fresh subfolder, whose files replace the earlier run's on Commit.
class Workspace {
 public:
  // Creates and locks `folder`. From now until Commit, an earlier run there reads as stale.
  static absl::StatusOr<Workspace> Open(const std::filesystem::path& folder);

  // Absolute.
  const std::filesystem::path& output() const { return output_; }

  // Makes output() ready for another run, and keeps the first run's files for Commit.
  absl::Status StartRepeat();

  // `run` lists the profiles; this adds the other files.
  absl::Status Commit(callgrind::RunFolder run);

  // Leaves `error` for those who read the folder, beside Valgrind's files.
  void Fail(const absl::Status& error);

  // The same, without those files. A folder that holds no earlier run is left as it was.
  void Abandon(const absl::Status& error);

 private:
  Workspace(const std::filesystem::path& folder, Descriptor lock);

  std::filesystem::path folder_;
  std::filesystem::path first_output_;
  std::filesystem::path output_;
  Descriptor lock_;
};

}  // namespace perfkit::valgrind
