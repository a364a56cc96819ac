// The placeholders that are worked out when a template first uses them, such as {version}.
#pragma once

#include <map>
#include <set>

#include "pgo/pipeline/context/compiler_queries.h"
#include "pgo/pipeline/context/places.h"

namespace perfkit::pgo {

struct InputToFetch {
  std::string store;
  std::string key;
  bool unpack = false;
  std::filesystem::path path;  // Where it lies once it is fetched.
};

class Variables {
 public:
  // All must outlive this.
  Variables(const Recipe& recipe, const PipelineOptions& options, const Scope& scope,
            const Places& places, CompilerQueries& compiler)
      : recipe_(&recipe),
        options_(&options),
        scope_(&scope),
        places_(&places),
        compiler_(&compiler) {}

  // Nothing for a name that is unknown, or that needs a place which is not settled yet.
  absl::StatusOr<std::optional<RecipeValue>> LookUp(const std::string& name);
  // The inputs that templates have used so far, by name.
  const std::map<std::string, InputToFetch>& used_inputs() const { return used_inputs_; }

 private:
  absl::StatusOr<std::optional<RecipeValue>> LookUpInput(const std::string& name);

  const Recipe* recipe_;
  const PipelineOptions* options_;
  const Scope* scope_;
  const Places* places_;
  CompilerQueries* compiler_;
  std::map<std::string, InputToFetch> used_inputs_;
  std::set<std::string> inputs_being_settled_;
};

}  // namespace perfkit::pgo
