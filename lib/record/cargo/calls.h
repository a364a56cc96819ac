// The compilations that went through rustc_wrapper.sh, from the notes that it left.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/summary.h"
#include "record/cargo/config.h"
#include "record/cargo/staging.h"
#include "record/stopwatch.h"

namespace perfkit::cargo {

// A file in which rustc lists what a compilation read.
struct Inputs {
  // Nothing if there is no such file.
  static std::optional<Inputs> Read(const std::filesystem::path& path);

  std::vector<std::filesystem::path> files;  // The crate's root first.
  std::vector<std::string> variables;        // NAME=VALUE, or NAME if it was not set.
  uint64_t written = 0;
};

struct Call {
  // Each value of a flag such as "--extern", in either spelling.
  std::vector<std::string> Values(std::string_view flag) const;
  // The last value of a -C option, or empty.
  std::string Codegen(std::string_view name) const;
  std::string Hash() const;  // cargo's, which the names of its outputs end in.
  std::filesystem::path OutputFolder() const;
  std::filesystem::path Source() const;
  std::optional<Inputs> NewInputs() const;
  bool IsOwn() const;
  // As people know it: relative to `directory` if it lies inside.
  std::string Shown(const std::filesystem::path& path) const;

  int process_id = 0;  // The stopwatch's.
  int cargo_id = 0;
  std::filesystem::path directory;  // The workspace's, for its members.
  std::string package;
  std::string version;
  std::filesystem::path package_folder;
  bool is_primary = false;
  std::filesystem::path script_output;  // OUT_DIR
  std::string jobs_variable;
  std::vector<std::string> arguments;
  std::vector<std::string> cargo_arguments;  // Only the first calls of each cargo have them.

  StopwatchReport times;
  std::optional<Inputs> old_inputs;
  std::string cfg;  // As `--print cfg` gave it, for an own crate that is recorded with items.
  bool had_cold_cache = false;  // Though it was compiled before.

  Crate crate;
  std::filesystem::path profile;     // Empty if it left none.
  absl::Status fault_of_profile;     // Why that cannot be read.
  std::optional<Metadata> metadata;  // Of a profile that can.
  uint64_t link_time = 0;
  // The work that the profile shows, if it was not done by a child of the stopwatch.
  std::optional<uint64_t> cpu_time_elsewhere;
};

// Those that came to an end, by their start.
absl::StatusOr<std::vector<Call>> ReadCalls(const std::filesystem::path& notes,
                                            const std::vector<MovedProfile>& profiles,
                                            bool has_users_wrapper, const Monitor& monitor);

// How many steps cargo was allowed to run at once.
uint64_t JobsOf(const std::vector<Call>& calls, const Config& config, uint64_t processors);

}  // namespace perfkit::cargo
