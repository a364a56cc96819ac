// Finds the lines of the user's Cargo.toml files that are behind a build.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text/toml_reader.h"
#include "model/recorded_build.h"
#include "record/cargo/calls.h"
#include "record/cargo/package_source.h"

namespace perfkit::cargo {

// The features that a call turns on, sorted.
std::vector<std::string> FeaturesOf(const Call& call);

// A manifest that cannot be read has no lines.
class Manifests {
 public:
  // `calls` must outlive this.
  explicit Manifests(const std::vector<Call>& calls) : calls_(&calls) {}

  // The line with which `user` asks for `package`, whose crate it knows as `name`. `used` is the
  // compilation of that crate, and is null if it was fresh.
  std::optional<DependencyLine> LineFor(const Call& user, const std::string& name,
                                        const std::string& package, const Call* used);

  // Where the workspace sets `key` for a cargo profile, or else where it would.
  std::string LocationInProfile(const Call& call, const std::string& profile,
                                const std::string& key);

 private:
  const TomlValue& Load(const std::filesystem::path& folder);
  Use UseOf(const Call& user, const std::string& name);

  const std::vector<Call>* calls_;
  std::map<std::filesystem::path, TomlValue> manifests_;
  // By package, and whether they are its build script's.
  std::map<std::pair<std::filesystem::path, bool>, std::map<std::string, Use>> uses_;
};

}  // namespace perfkit::cargo
