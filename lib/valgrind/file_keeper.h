// After each exec, Valgrind overwrites the process's log, and Callgrind numbers its dumps from 1
// again. Starting up takes it far longer than the time between sweeps, each of which renames them.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>

#include "absl/status/status.h"

namespace perfkit::valgrind {

// What the name of one of Valgrind's files tells.
struct OutputName {
  enum class Kind : uint8_t { kLog, kDump, kLastProfile };

  static std::optional<OutputName> Parse(std::string_view name);

  uint64_t pid = 0;
  Kind kind = Kind::kLog;
  bool is_kept = false;  // A sweep gave it this name.
};

class FileKeeper {
 public:
  static constexpr std::chrono::milliseconds kInterval{10};

  explicit FileKeeper(std::filesystem::path output) : output_(std::move(output)) {}

  const std::filesystem::path& output() const { return output_; }

  // The new names are numbered in the order in which the files were written.
  absl::Status Sweep();

  // The processes that started a program and dumped while no sweep came for so long that a whole
  // program before that one may have been overwritten, log and all.
  const std::set<uint64_t>& unwatched() const { return unwatched_; }

 private:
  std::filesystem::path output_;
  std::chrono::steady_clock::time_point last_sweep_ = std::chrono::steady_clock::now();
  uint64_t kept_ = 0;
  std::set<uint64_t> unwatched_;
};

}  // namespace perfkit::valgrind
