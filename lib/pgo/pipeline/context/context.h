// All that the stages share during one pass over a recipe.
#pragma once

#include "pgo/pipeline/context/compiler_queries.h"
#include "pgo/pipeline/context/places.h"
#include "pgo/pipeline/context/session.h"
#include "pgo/pipeline/context/variables.h"

namespace perfkit::pgo {

// Call `places.Settle` before any other use. The parts refer to one another, so it cannot move.
struct Context {
  // `recipe` is complete. Both must outlive the context.
  Context(const Recipe& recipe, const PipelineOptions& options, bool is_dry)
      : recipe(recipe), options(options), session(options, is_dry) {}
  Context(const Context&) = delete;

  const Recipe& recipe;
  const PipelineOptions& options;
  Session session;
  Scope scope{recipe, [this](const std::string& name) { return variables.LookUp(name); }};
  Places places{recipe, scope, options.environment};
  CompilerQueries compiler{places, session, options.read.monitor};
  Variables variables{recipe, options, scope, places, compiler};
};

}  // namespace perfkit::pgo
