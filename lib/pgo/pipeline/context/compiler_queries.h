// Questions to the recipe's compiler. Each is asked once between two builds.
#pragma once

#include <map>

#include "pgo/pipeline/context/places.h"
#include "pgo/pipeline/context/session.h"
#include "pgo/tools/tools.h"
#include "record/cargo/rustflags.h"

namespace perfkit::pgo {

// A dry run gets placeholders where there is no answer, since the recipe may build the compiler.
class CompilerQueries {
 public:
  // All must outlive this.
  CompilerQueries(const Places& places, const Session& session, const Monitor& monitor)
      : places_(&places), session_(&session), monitor_(&monitor) {}

  // Looks for tools in the recipe's directory and environment.
  ToolFinder Finder() const;
  // The first x.y.z that the compiler prints.
  absl::StatusOr<std::string> Version();
  // The target and flags that cargo would use there.
  absl::StatusOr<cargo::BuildSettings> CargoSettings(const std::filesystem::path& directory,
                                                     const Environment& environment);
  // Call after a build, which may have replaced the compiler.
  void ForgetAnswers() { answers_.clear(); }

 private:
  absl::StatusOr<std::string> Ask(std::vector<std::string> arguments);

  const Places* places_;
  const Session* session_;
  const Monitor* monitor_;
  std::map<std::vector<std::string>, absl::StatusOr<std::string>> answers_;
};

}  // namespace perfkit::pgo
