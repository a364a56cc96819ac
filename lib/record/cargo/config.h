// Cargo's configuration: every .cargo/config.toml, then the environment, then --config arguments.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/text/toml_reader.h"
#include "perfkit/process/environment.h"

namespace perfkit::cargo {

class Config {
 public:
  // The parts of a dotted key, such as {"build", "rustflags"}.
  using Key = std::vector<std::string>;

  // As cargo would in `directory`, which is absolute. Each of `arguments` is what followed a
  // --config: a file, or KEY=VALUE.
  static absl::StatusOr<Config> Load(const std::filesystem::path& directory,
                                     Environment environment,
                                     const std::vector<std::string>& arguments = {});

  // The strongest string.
  std::optional<std::string> Text(const Key& key) const;
  // The same for a program: a path with a slash is made absolute, as cargo does.
  std::optional<std::string> Program(const Key& key) const;
  // Arrays add up from the weakest source to the strongest. A string is split at spaces.
  std::vector<std::string> List(const Key& key) const;
  // The keys of a table, from the files and arguments.
  std::set<std::string> Names(const Key& key) const;

 private:
  struct Layer {
    std::optional<TomlValue> table;  // Unset for the environment.
    std::filesystem::path base;      // Of its relative paths.
  };

  absl::Status LoadFile(const std::filesystem::path& path, int depth);
  std::optional<TomlValue> Find(const Layer& layer, const Key& key) const;

  Environment environment_;
  std::vector<Layer> layers_;  // The weakest first.
};

std::vector<std::string> SplitAtSpaces(std::string_view text);

}  // namespace perfkit::cargo
