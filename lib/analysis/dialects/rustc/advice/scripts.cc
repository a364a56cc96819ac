// Build scripts that are slow, or run when they need not.

#include <algorithm>

#include "analysis/dialects/rustc/advice/advisers.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

bool CompilesC(const RecordedStep& script) {
  return std::ranges::any_of(script.programs, [](const std::string& name) {
    return name.starts_with("cc1") || name.starts_with("clang");
  });
}

// Without the script, and without all that ran only because of it.
BuildGraph WithoutRerun(const BuildEvidence& evidence, size_t script) {
  BuildGraph after = evidence.graph;
  after.steps[script].runs = false;
  for (size_t index = script + 1; index < after.steps.size(); ++index) {
    const auto runs = [&](const RecordedStep::Need& need) { return after.steps[need.step].runs; };
    const auto ran = [&](const RecordedStep::Need& need) {
      return evidence.graph.steps[need.step].runs;
    };
    const std::vector<RecordedStep::Need>& needs = after.steps[index].needs;
    if (evidence.build.steps[index].cause == Cause::kDependency &&
        std::ranges::any_of(needs, ran) && std::ranges::none_of(needs, runs)) {
      after.steps[index].runs = false;
    }
  }
  return after;
}

Proposal NeedlessRerun(const BuildEvidence& evidence, size_t index) {
  const RecordedStep& script = evidence.build.steps[index];
  return {.code = "needless_rerun",
          .subject = script.name,
          .location = script.location,
          .problem = Cat("ran again, for ", Took(evidence.graph.steps[index].wall_time),
                         ", because ", script.reason, "."),
          .advice = script.cause == Cause::kUnwatched
                        ? "Print cargo::rerun-if-changed=PATH for each file that it reads, or for "
                          "build.rs if it reads none."
                        : Cat("Correct or remove the line that prints cargo::rerun-if-changed for ",
                              script.changed, ". As it is, every build runs the script."),
          .after = WithoutRerun(evidence, index)};
}

std::string AdviceForOwn(const RecordedStep& script) {
  std::string advice =
      CompilesC(script)
          ? "It compiles C or C++. Link a library that is built beforehand, or keep the objects in "
            "a cache, as CC=\"ccache cc\" does."
          : "Run its slow part once, outside the build, and keep the result with the source.";
  if (SettingOf(script, "watches") == "package") {
    advice +=
        " It names no input with cargo::rerun-if-changed, so it also runs after every edit "
        "to its package.";
  }
  return advice;
}

// The first line of the user's that the step is needed for.
const DependencyLine* LineBehind(const RecordedBuild& build, size_t step) {
  std::vector<bool> needs_it(build.steps.size());
  needs_it[step] = true;
  for (size_t user = step + 1; user < build.steps.size(); ++user) {
    for (const RecordedStep::Need& need : build.steps[user].needs) {
      if (!needs_it[need.step]) continue;
      if (need.line) return &build.lines[*need.line];
      needs_it[user] = true;
    }
  }
  return nullptr;
}

}  // namespace

void AdviseOnScripts(const BuildEvidence& evidence, const Propose& propose) {
  for (size_t index = 0; index < evidence.build.steps.size(); ++index) {
    const RecordedStep& script = evidence.build.steps[index];
    if (script.kind != StepKind::kBuildScript || !evidence.graph.steps[index].runs) continue;
    if (script.is_own &&
        (script.cause == Cause::kUnwatched || script.cause == Cause::kMissingInput)) {
      propose(NeedlessRerun(evidence, index));
      continue;
    }
    // Of another's script, only compiling C is something that its users can avoid.
    const DependencyLine* line = script.is_own ? nullptr : LineBehind(evidence.build, index);
    if (!script.is_own && (line == nullptr || !CompilesC(script))) continue;
    Proposal proposal{
        .code = "slow_build_script",
        .subject = script.name,
        .location = script.is_own ? script.location : line->location,
        .problem = Cat("takes ", Took(evidence.graph.steps[index].wall_time), ", and ",
                       script.package, " cannot compile until it ends."),
        .advice =
            script.is_own
                ? AdviceForOwn(script)
                : Cat("It compiles C or C++ for your dependency ", line->name,
                      ". Have it link the system's library, if it has a feature or a variable "
                      "for that, or cache the objects with CC=\"ccache cc\"."),
        .after = evidence.graph};
    proposal.after.steps[index].factor = 0;
    propose(std::move(proposal));
  }
}

}  // namespace perfkit::rustc
