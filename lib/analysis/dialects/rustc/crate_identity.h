// Works out which crate a profile is of.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "perfkit/model/crate.h"
#include "perfkit/model/metadata.h"
#include "perfkit/model/summary.h"

namespace perfkit {

inline constexpr std::string_view kBuildScriptRole = "build script";
inline constexpr const char* kCheckMode = "check";

// As cargo names a package's library.
std::string CrateNameOfPackage(std::string package);

// The same crate in any version.
inline Crate WithoutVersion(const Crate& crate) { return {.name = crate.name, .role = crate.role}; }

// A profile holds rustc's command line, but not the package or its version. Those come from the
// folder PACKAGE@VERSION that `perfkit record` puts it in, or else from the path of the sources.
Crate IdentifyCrate(std::string_view profile_name, const std::optional<Metadata>& metadata);

// The entry of `crates` for a summary of one profile.
CrateRun WholeRun(std::string_view profile_name, const Summary& summary);

// Fills in what the command line tells of a run, if there is metadata.
void ReadCommandLine(const std::optional<Metadata>& metadata, CrateRun& run);

// Equal for repeated runs of the compiler on one crate, and different within one build.
std::string RepetitionKey(std::string_view profile_name, const std::optional<Metadata>& metadata,
                          std::optional<uint64_t> event_count);

// Orders the compilations of one crate in a build, the same way in every build: the target's before
// the host's, and then by their features.
std::string VariantKey(const std::optional<Metadata>& metadata);

// Notices a crate that is added up more than once, as when a folder holds several recordings.
class RepetitionWatch {
 public:
  void See(std::string_view profile_name, const std::optional<Metadata>& metadata,
           std::optional<uint64_t> event_count);
  void AddDiagnosticTo(Diagnostics& diagnostics) const;

 private:
  std::set<std::string> keys_;
  size_t repeats_ = 0;
  std::string first_repeat_;
};

}  // namespace perfkit
