// The baseline, instrumented and optimized builds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "pgo/pipeline/context/commands.h"
#include "pgo/pipeline/products.h"

namespace perfkit::pgo {

// kContextSensitive is optimized with a first profile, and instrumented again.
enum class BuildKind : uint8_t { kBaseline, kInstrumented, kContextSensitive, kOptimized };

// Whether one build leaves the others usable.
bool BuildsCoexist(const Recipe& recipe);

class PlannedBuild {
 public:
  // `component` is for the two that are instrumented. Both must outlive the build.
  static absl::StatusOr<PlannedBuild> Plan(Context& context, BuildKind kind,
                                           const Component* component = nullptr);

  // Builds, unless the work folder has this build already.
  absl::Status Ensure() const;

  BuildKind kind() const { return kind_; }
  // "baseline", "optimized", "instrumented-COMPONENT" or "context-COMPONENT".
  const std::string& name() const { return name_; }
  // What is recorded below this in the journal is forgotten when the build is redone or replaced.
  std::string key() const { return "build/" + name_; }
  // Empty if the recipe has none.
  const std::filesystem::path& program() const { return program_; }
  const std::filesystem::path& out() const { return out_; }
  Products products() const { return {*context_, out_}; }
  // For commands that use the build.
  const CommandSetup& workloads() const { return workloads_; }

  // An error if `commands` would run the program where the last build left it, instead of this
  // build's own copy.
  absl::Status CheckUsedBy(const RecipeCommands& commands, const CommandSetup& setup) const;

 private:
  PlannedBuild(Context& context, BuildKind kind, const Component* component);

  absl::Status Make() const;
  absl::Status RunBuildCommands() const;
  absl::Status RunWithProfiles() const;
  absl::Status Inspect() const;
  absl::StatusOr<std::string> Inputs() const;

  Context* context_;
  BuildKind kind_;
  const Component* component_;
  std::string name_;
  std::filesystem::path out_;
  std::filesystem::path built_program_;  // Where the commands leave it.
  std::filesystem::path program_;        // Where it is kept.
  CommandSetup setup_;
  CommandSetup workloads_;
};

}  // namespace perfkit::pgo
