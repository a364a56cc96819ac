// What cargo's own files under target/ tell of a build. Their layout is private to cargo, so all
// that cannot be read here is merely unknown.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "record/cargo/calls.h"

namespace perfkit::cargo {

// The folder "PACKAGE-HASH" gives these two.
std::string PackageOfFolder(const std::filesystem::path& folder);
std::string HashOfFolder(const std::filesystem::path& folder);

// The folder of a call's cargo profile, such as target/debug.
std::filesystem::path ProfileFolder(const Call& call);

// The latest run of a build script.
struct ScriptRun {
  // `output` is its OUT_DIR.
  static std::optional<ScriptRun> Read(const std::filesystem::path& output);

  std::filesystem::path folder;
  uint64_t start = 0;
  uint64_t end = 0;                            // Before `start` if it did not succeed.
  std::vector<std::filesystem::path> watched;  // Relative to its package.
  bool watches_variables = false;
};

// A unit is anything that cargo keeps fresh: a compilation, or the run of a script.
class Units {
 public:
  struct Unit {
    std::string package;
    Crate crate;
    bool is_script_run = false;
    bool is_own = false;
    std::vector<std::string> needs;  // Their hashes.
  };

  // Lists the folders that these calls built in.
  explicit Units(const std::vector<Call>& calls);

  // The hash of a library that has none in its files' names, as one that is also a cdylib. Empty if
  // there is none.
  std::string HashOfLibrary(const std::string& crate) const;

  std::optional<Unit> Find(const std::string& hash) const;

 private:
  std::map<std::string, std::filesystem::path> file_of_hash_;
  std::map<std::string, std::string> hash_of_fingerprint_;
};

}  // namespace perfkit::cargo
