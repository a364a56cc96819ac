// A recipe with its places settled, and the means to turn its commands into invocations.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/pipeline.h"
#include "pgo/pipeline/session.h"
#include "pgo/recipe/scope.h"
#include "pgo/tools/tools.h"
#include "record/cargo/rustflags.h"

namespace perfkit::pgo {

struct Component {
  const RecipeComponent* recipe = nullptr;
  std::string key;  // "component[1]"
  std::string compiler;
  std::string llvm_profdata;
  std::filesystem::path raw;
  std::filesystem::path profile;
  std::filesystem::path copy_to;  // May be empty.
};

struct Input {
  std::string store;
  std::string key;
  bool unpack = false;
  std::filesystem::path path;  // Where it lies once it is fetched.
};

// The last word on a command's invocation.
using Adjust = std::function<absl::Status(Invocation&)>;

// What runs the commands of one build and of its workloads.
struct Setting {
  Scope scope;
  Adjust adjust;  // May be empty.
};

class Context {
 public:
  // `recipe` is complete. Both must outlive the context.
  static absl::StatusOr<std::unique_ptr<Context>> Create(const Recipe& recipe,
                                                         const PipelineOptions& options,
                                                         bool is_dry);

  const Recipe& recipe() const { return *recipe_; }
  const PipelineOptions& options() const { return *options_; }
  Session& session() { return session_; }
  const Scope& scope() const { return scope_; }
  const std::filesystem::path& work() const { return work_; }
  const std::filesystem::path& directory() const { return directory_; }
  const std::string& compiler() const { return compiler_; }
  const std::vector<Component>& components() const { return components_; }
  // Those that a template has asked for so far, by name.
  const std::map<std::string, Input>& used_inputs() const { return used_inputs_; }

  // Absolute. An empty pattern gives an empty path.
  absl::StatusOr<std::filesystem::path> Path(const Scope& scope, std::string_view pattern,
                                             std::string_view key) const;
  // A program's name, or its absolute path.
  absl::StatusOr<std::string> Program(std::string_view pattern, std::string_view key) const;
  // A URL, or an absolute path.
  absl::StatusOr<std::string> Location(std::string_view pattern, std::string_view key) const;
  absl::StatusOr<std::shared_ptr<BlobStore>> OpenStore(std::string_view location) const;

  absl::StatusOr<std::vector<Invocation>> Prepare(const RecipeCommands& commands,
                                                  const Setting& setting) const;
  absl::Status Run(const RecipeCommands& commands, const Setting& setting,
                   const ProcessOptions& process = {});

  const Environment& environment() const { return environment_; }
  ToolFinder Finder() const;
  // What cargo would use there. In a dry run, a missing rustc gives placeholders.
  absl::StatusOr<cargo::BuildSettings> CargoSettings(const std::filesystem::path& directory,
                                                     const Environment& environment);
  // Call after a build, which may have replaced the compiler.
  void ForgetAnswers() { answers_.clear(); }

 private:
  Context(const Recipe& recipe, const PipelineOptions& options, bool is_dry);

  absl::Status Settle();
  absl::StatusOr<Component> SettleComponent(size_t index) const;
  absl::StatusOr<Invocation> Prepare(const RecipeCommand& command, const Setting& setting) const;

  absl::StatusOr<std::optional<RecipeValue>> LookUp(const std::string& name);
  absl::StatusOr<std::optional<RecipeValue>> LookUpInput(const std::string& name);
  absl::StatusOr<std::optional<RecipeValue>> LookUpVersion();
  absl::StatusOr<std::string> AskCompiler(std::vector<std::string> arguments);

  const Recipe* recipe_;
  const PipelineOptions* options_;
  Session session_;
  Scope scope_;
  Environment environment_;  // With those of the recipe's variables that need no build's scope.
  std::filesystem::path base_;
  std::filesystem::path work_;
  std::filesystem::path directory_;
  std::string compiler_;
  std::vector<Component> components_;
  std::map<std::string, Input> used_inputs_;
  std::set<std::string> inputs_being_settled_;
  std::map<std::vector<std::string>, absl::StatusOr<std::string>> answers_;
};

}  // namespace perfkit::pgo
