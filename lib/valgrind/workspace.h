// A run's folder while the run is under way.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/descriptor.h"
#include "parsers/callgrind/run_folder.h"

namespace perfkit::valgrind {

// Valgrind writes into a fresh subfolder, whose files replace the earlier run's on Commit.
class Workspace {
 public:
  // Creates and locks `folder`.
  static absl::StatusOr<Workspace> Open(const std::filesystem::path& folder);

  // Absolute.
  const std::filesystem::path& output() const { return output_; }

  // Makes output() ready for another run, and keeps the first run's files for Commit.
  absl::Status StartRepeat();

  // `run` lists the profiles; this adds the other files.
  absl::Status Commit(callgrind::RunFolder run);

  // Removes all that this run wrote.
  void Abandon();

 private:
  Workspace(const std::filesystem::path& folder, Descriptor lock);

  std::filesystem::path folder_;
  std::filesystem::path first_output_;
  std::filesystem::path output_;
  Descriptor lock_;
};

// Callgrind numbers a process's dumps from 1 again after each exec, and overwrites the old ones.
// Starting up takes it far longer than the time between sweeps, each of which renames them.
class DumpKeeper {
 public:
  static constexpr std::chrono::milliseconds kInterval{10};

  explicit DumpKeeper(std::filesystem::path output) : output_(std::move(output)) {}

  absl::Status Sweep();

  // Whether dumps once lay so long that one may have been overwritten.
  bool was_late() const { return was_late_; }

 private:
  std::filesystem::path output_;
  std::chrono::steady_clock::time_point last_sweep_ = std::chrono::steady_clock::now();
  uint64_t kept_ = 0;
  bool was_late_ = false;
};

// The names in `folder`, with shorter numbers before longer ones.
absl::StatusOr<std::vector<std::string>> NamesIn(const std::filesystem::path& folder);

}  // namespace perfkit::valgrind
