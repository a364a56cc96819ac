// Adding to the flags that cargo gives rustc, without losing the user's own.
//
// Cargo takes rustflags from just one of four places, so setting any of them hides the others. The
// only safe way to add one is to work out what cargo would use, and to pass all of it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/process/environment.h"

namespace perfkit::cargo {

// Runs rustc with these arguments, and gives its output.
using AskRustc = std::function<absl::StatusOr<std::string>(std::vector<std::string> arguments)>;

struct BuildSettings {
  std::string target;  // The configured one, or else the host's triple.
  std::vector<std::string> rustflags;
};

// What cargo would use in `directory`, from `environment` and every .cargo/config.toml.
absl::StatusOr<BuildSettings> ReadBuildSettings(const std::filesystem::path& directory,
                                                const Environment& environment,
                                                const AskRustc& ask_rustc);

// Sets CARGO_ENCODED_RUSTFLAGS, in which a flag may hold spaces.
void SetRustflags(const std::vector<std::string>& flags, Environment& environment);

// Whether a key such as `cfg(all(unix, target_arch = "x86_64"))` holds, given the output of
// `rustc --print cfg`.
bool MatchesCfg(std::string_view key, std::string_view printed_cfg);

}  // namespace perfkit::cargo
