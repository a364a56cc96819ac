// Lines of Cargo.toml that cost more than they give.

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "analysis/dialects/rustc/advice/advisers.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

using Need = RecordedStep::Need;

// For each line: whether no compilation that was given its crate has loaded it.
std::vector<bool> UnusedLines(const BuildEvidence& evidence) {
  std::vector<bool> is_unused(evidence.build.lines.size(), true);
  for (size_t user = 0; user < evidence.build.steps.size(); ++user) {
    for (const Need& need : evidence.build.steps[user].needs) {
      if (need.line && !IsUnused(evidence, user, need)) is_unused[*need.line] = false;
    }
  }
  return is_unused;
}

std::string WhatGoesWith(const BuildEvidence& evidence, const RecordedStep& used,
                         const BuildGraph& after) {
  std::vector<std::string> gone = PackagesGone(evidence.build, evidence.graph, after);
  std::erase(gone, PackageLabel(used));
  return gone.empty() ? "" : Cat(" It alone pulls in ", SomeOf(gone), ".");
}

std::string OtherPlaces(const RecordedBuild& build, const std::vector<size_t>& lines,
                        std::string DependencyLine::* place) {
  std::vector<std::string> places;
  places.reserve(lines.size());
  for (const size_t line : lines) places.push_back(build.lines[line].*place);
  std::erase(places, build.lines[lines.front()].*place);
  return places.empty() ? "" : Cat(" Do the same at ", SomeOf(places), ".");
}

// Such a crate is there to make all builds of a workspace turn on the same features.
bool OnlyAsksForFeatures(const BuildEvidence& evidence, size_t step) {
  const RecordedStep& crate = evidence.build.steps[step];
  const auto is_unused = [&](const Need& need) { return IsUnused(evidence, step, need); };
  return crate.is_own && crate.crate.role.empty() && std::ranges::any_of(crate.needs, is_unused) &&
         std::ranges::all_of(crate.needs,
                             [&](const Need& need) { return !need.line || is_unused(need); }) &&
         std::ranges::none_of(evidence.build.lines,
                              [&](const DependencyLine& line) {
                                return line.name == crate.crate.name && line.mentions > 0;
                              }) &&
         !evidence.graph.steps[step].is_goal;
}

void AdviseOnUnused(const BuildEvidence& evidence, const std::vector<bool>& is_unused,
                    const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  // Lines that ask for one package pay only when they all go.
  std::map<std::string, DirectDependency> unused;
  for (size_t user = 0; user < build.steps.size(); ++user) {
    for (const Need& need : build.steps[user].needs) {
      if (!need.line || !is_unused[*need.line] || build.lines[*need.line].is_needed_elsewhere)
        continue;
      if (OnlyAsksForFeatures(evidence, user) || OnlyAsksForFeatures(evidence, need.step)) continue;
      DirectDependency& dependency = unused[PackageLabel(build.steps[need.step])];
      dependency.step = need.step;
      if (std::ranges::count(dependency.lines, *need.line) == 0)
        dependency.lines.push_back(*need.line);
    }
  }
  for (const auto& [package, dependency] : unused) {
    const RecordedStep& used = build.steps[dependency.step];
    const DependencyLine& line = build.lines[dependency.lines.front()];
    BuildGraph after = dependency.RemovedFrom(evidence.graph);
    std::string advice =
        line.mentions == 0
            ? "Remove the line."
            : Cat("Only tests or other code that this build leaves out name it, as at ",
                  line.first_mention,
                  ". Move it to [dev-dependencies], or put it behind the same target or feature.");
    advice += OtherPlaces(build, dependency.lines, &DependencyLine::location);
    if (after.steps[dependency.step].runs) advice += " Keep it if it is there to turn on features.";
    if (used.is_requested && !after.steps[dependency.step].runs)
      advice += " Then take it out of the workspace's default members, or cargo still builds it.";
    propose({.code = "unused_dependency",
             .subject = package,
             .location = line.location,
             .problem = Cat("is never used by the crate that asks for it.",
                            WhatGoesWith(evidence, used, after)),
             .advice = std::move(advice),
             .after = std::move(after)});
  }
}

// How tightly the code is bound to a dependency does not show, but one that it names in a few
// places is worth a look.
void AdviseOnCostly(const BuildEvidence& evidence, const DirectDependency& dependency,
                    const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  const RecordedStep& used = build.steps[dependency.step];
  const DependencyLine& first = build.lines[dependency.lines.front()];
  uint64_t mentions = 0;
  for (const size_t line : dependency.lines) mentions += build.lines[line].mentions;
  const auto is_little_used = [&](size_t line) { return build.lines[line].is_little_used(); };
  if (mentions == 0 || mentions > DependencyLine::kFewMentions ||
      !std::ranges::all_of(dependency.lines, is_little_used))
    return;
  BuildGraph after = dependency.RemovedFrom(evidence.graph);
  propose({.code = "costly_dependency",
           .subject = PackageLabel(used),
           .location = first.location,
           .problem =
               Cat("is named ", mentions == 1 ? "once" : Cat(mentions, " times"), " in your code",
                   first.mentions == 0
                       ? ""
                       : Cat(", ", mentions == 1 ? "" : "first ", "at ", first.first_mention),
                   ".", WhatGoesWith(evidence, used, after)),
           .advice = "Do without it, or make it optional behind a feature that most builds leave "
                     "off. A lighter replacement saves this less its own cost.",
           .after = std::move(after),
           .least_percent = 5});
}

void AdviseOnDefaults(const BuildEvidence& evidence, const DirectDependency& dependency,
                      const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  const RecordedStep& used = build.steps[dependency.step];
  const DependencyLine& first = build.lines[dependency.lines.front()];
  const std::string package = PackageLabel(used);
  const auto is_of_it = [&](size_t step) { return PackageLabel(build.steps[step]) == package; };
  const auto differs = [&](size_t line) {
    return build.lines[line].default_packages != first.default_packages;
  };
  if (first.default_packages.empty() || std::ranges::any_of(dependency.lines, differs)) return;
  // cargo unites the features that all its users ask for, and others' are not ours to change.
  for (size_t user = 0; user < build.steps.size(); ++user) {
    const auto needs_it = [&](const Need& need) { return !need.line && is_of_it(need.step); };
    if (!is_of_it(user) && build.steps[user].kind == StepKind::kCompile &&
        std::ranges::any_of(build.steps[user].needs, needs_it)) {
      return;
    }
  }

  BuildGraph after = WithoutNeeds(evidence.graph, [&](size_t user, const Need& need) {
    return std::ranges::count(first.default_packages, build.steps[need.step].package) > 0 &&
           is_of_it(user);
  });
  propose({.code = "costly_defaults",
           .subject = package,
           .location = first.features_location,
           .problem = Cat("pulls in ", SomeOf(PackagesGone(build, evidence.graph, after)),
                          " only for its default features: ",
                          absl::StrJoin(first.default_features, ", "), "."),
           .advice = Cat("Set default-features = false, and list the features that you use. The "
                         "saving assumes that you need none of these.",
                         OtherPlaces(build, dependency.lines, &DependencyLine::features_location)),
           .after = std::move(after)});
}

}  // namespace

void AdviseOnDependencies(const BuildEvidence& evidence, const Propose& propose) {
  const std::vector<bool> is_unused = UnusedLines(evidence);
  AdviseOnUnused(evidence, is_unused, propose);
  for (const DirectDependency& dependency : DirectDependencies(evidence.build)) {
    if (std::ranges::all_of(dependency.lines, [&](size_t line) { return is_unused[line]; }))
      continue;
    AdviseOnCostly(evidence, dependency, propose);
    AdviseOnDefaults(evidence, dependency, propose);
  }
}

}  // namespace perfkit::rustc
