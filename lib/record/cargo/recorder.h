// Records what cargo does with rustc.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/recorded_build.h"
#include "perfkit/cargo/record.h"
#include "record/cargo/config.h"
#include "record/cargo/program_watch.h"
#include "record/cargo/staging.h"

namespace perfkit::cargo {

// Then its build scripts' C is a part of them, and no build of its own.
bool IsCargoOrRustc(const Invocation& build);

class Recorder {
 public:
  // Finds the compiler wrapper that `build` would use.
  static absl::StatusOr<Recorder> For(const Invocation& build);

  // Puts perfkit's wrapper in `home`, and has `build` run through it.
  absl::Status Prepare(const std::filesystem::path& home, bool items, Invocation& build);

  ProgramWatch& watch() { return watch_; }

  // Call once the build has ended, however it did. Moves its profiles into `folder`.
  absl::Status Collect(const std::filesystem::path& folder, Recording& recording);

  bool saw_cargo() const;

  // Fills in the steps of `build`, and adds its warnings to `recording`.
  absl::Status AddSteps(const std::filesystem::path& folder, const Monitor& monitor,
                        RecordedBuild& build, Recording& recording) const;

 private:
  Config config_;
  std::string users_wrapper_;
  std::filesystem::path home_;
  std::filesystem::path staging_;
  ProgramWatch watch_;
  std::vector<MovedProfile> profiles_;
};

}  // namespace perfkit::cargo
