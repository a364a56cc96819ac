// How a profile is collected. Training is the same for every way, and goes through this.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

class Collector {
 public:
  struct Traits {
    std::string_view purpose;    // For the titles of steps, such as " for BOLT".
    std::string_view extension;  // Of a merged profile.
    // What sums finished files while a workload runs. Null if nothing can.
    const ProfileKind* folding = nullptr;
    std::string_view needs;  // What a workload must do to leave a profile.
  };

  explicit Collector(Traits traits) : traits_(traits) {}
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;
  virtual ~Collector() = default;

  const Traits& traits() const { return traits_; }

  // Makes the program ready to be trained, through the session's steps.
  virtual absl::Status Prepare() { return absl::OkStatus(); }
  // Runs one command of a workload so that it leaves its data in the raw folder.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): those that override it change the command.
  virtual absl::Status Run(Session& session, Invocation command, ProcessOptions process) {
    return session.Run(command, std::move(process));
  }
  // The recipe may have named any raw folder, so no other file in it is merged or removed.
  virtual bool IsRaw(const std::string& file) const = 0;
  // Turns one workload's raw files into a profile, and deletes them.
  virtual absl::StatusOr<MergeResult> Convert(const MergeInputs& raw,
                                              const std::filesystem::path& shard) = 0;
  virtual absl::StatusOr<MergeResult> Merge(const MergeInputs& shards,
                                            const std::filesystem::path& profile) = 0;

 private:
  Traits traits_;
};

// For merging what is no longer raw. `ForRawFiles` adds what the recipe says of those.
MergeOptions MergeOptionsFor(const Context& context);
MergeOptions MergeOptionsFor(const Context& context, const Component& component);
MergeOptions ForRawFiles(const Context& context, MergeOptions options);

// The compiler's own counters. All three arguments must outlive the result.
std::unique_ptr<Collector> CompilerCollector(Context& context, const Component& component,
                                             const PlannedBuild& build);

// What BOLT is to rewrite.
struct BoltTarget {
  const RecipeBolt* recipe = nullptr;
  std::string key;  // Of its table in the recipe.
  const Scope* scope = nullptr;
  std::string tool;
  std::filesystem::path file;
  std::filesystem::path folder;  // Its own in the work folder.

  std::filesystem::path original() const { return folder / "original"; }
  std::filesystem::path raw() const { return folder / "raw"; }
};

// Runs llvm-bolt on the original, and gives all that it printed.
absl::StatusOr<std::string> RunBolt(Context& context, const BoltTarget& target,
                                    const std::vector<std::string>& flags,
                                    const std::filesystem::path& output);

// BOLT's instrumentation, which replaces the file, or perf's samples. Both must outlive the result.
std::unique_ptr<Collector> BoltCollector(Context& context, const BoltTarget& target);

// An error unless perf is there, and may sample.
absl::Status CheckSampling(const Context& context);

}  // namespace perfkit::pgo
