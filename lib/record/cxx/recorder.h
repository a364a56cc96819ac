// Records what ninja, make or a script does with C and C++ compilers.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"
#include "model/recorded_build.h"
#include "perfkit/cargo/record.h"
#include "record/cxx/notes.h"

namespace perfkit::cxx {

class Recorder {
 public:
  // Puts the watcher in `home`, and has `build` preload it.
  static absl::StatusOr<Recorder> Prepare(const std::filesystem::path& home, bool items,
                                          Invocation& build);

  // Call once the build has ended, however it did. It takes perfkit's traces out of the build.
  absl::Status Collect();

  bool saw_commands() const { return !notes_.empty(); }
  bool saw_compiler() const;

  // Fills in the steps of `build`, and adds its traces in `folder` and its warnings to `recording`.
  absl::Status AddSteps(const std::filesystem::path& folder, const Monitor& monitor,
                        RecordedBuild& build, Recording& recording) const;

 private:
  std::filesystem::path home_;
  Descriptor open_home_;
  bool items_ = false;
  Environment users_environment_;
  std::vector<Note> notes_;
};

}  // namespace perfkit::cxx
