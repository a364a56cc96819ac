// How the user's code is divided into crates.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "analysis/dialects/rustc/advice/advisers.h"
#include "analysis/graph/critical_path.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

using Need = RecordedStep::Need;

bool IsOwnLibrary(const RecordedStep& step) {
  return step.is_own && step.kind == StepKind::kCompile && step.crate.role.empty();
}

// The line by which one library needs the one before it, if so little of it that they could part.
const DependencyLine* LooseLine(const BuildEvidence& evidence, size_t user, size_t used) {
  const RecordedBuild& build = evidence.build;
  const auto need = std::ranges::find(build.steps[user].needs, used, &Need::step);
  if (!IsOwnLibrary(build.steps[user]) || !IsOwnLibrary(build.steps[used]) ||
      need == build.steps[user].needs.end() || !need->line || IsUnused(evidence, user, *need)) {
    return nullptr;
  }
  const DependencyLine& line = build.lines[*need->line];
  return line.is_little_used() && line.files <= 1 ? &line : nullptr;
}

// Whatever needed one of the chain now needs that and all before it.
BuildGraph SideBySide(BuildGraph graph, const std::vector<size_t>& chain) {
  const auto is_in_chain = [&](size_t step) { return std::ranges::count(chain, step) > 0; };
  for (size_t index = 0; index < graph.steps.size(); ++index) {
    std::vector<Need>& needs = graph.steps[index].needs;
    if (is_in_chain(index)) {
      std::erase_if(needs, [&](const Need& need) { return is_in_chain(need.step); });
      continue;
    }
    for (const Need& need : std::vector(needs)) {
      for (const size_t step : chain) {
        if (is_in_chain(need.step) && step < need.step) needs.push_back({step, need.is_early});
      }
    }
  }
  return graph;
}

void AdviseOnChain(const BuildEvidence& evidence, const std::vector<size_t>& chain,
                   const Propose& propose) {
  std::vector<std::string> names;
  std::vector<std::string> uses;
  for (size_t at = 0; at < chain.size(); ++at) {
    names.push_back(evidence.build.steps[chain[at]].crate.name);
    if (at > 0) uses.push_back(LooseLine(evidence, chain[at], chain[at - 1])->first_mention);
  }
  std::erase(uses, "");
  propose({.code = "serial_chain",
           .subject = absl::StrJoin(names, " → "),
           .location = LooseLine(evidence, chain[1], chain[0])->location,
           .problem =
               Cat("compile one after another, though each names the one before it in few places",
                   uses.empty() ? "" : Cat(": ", SomeOf(uses)), "."),
           .advice = "Move what they share into a small crate that they all depend on, or have the "
                     "crate that uses them connect them. Then they compile side by side.",
           .after = SideBySide(evidence.graph, chain),
           .least_percent = 5});
}

// A library gives its dependents nothing until its front end, which has one thread, is through.
void AdviseOnLargeCrate(const BuildEvidence& evidence, size_t index, const Propose& propose) {
  constexpr double kLongFrontEnd = 3e9;
  const RecordedStep& step = evidence.build.steps[index];
  BuildGraph after = evidence.graph;
  BuildGraph::Step& halves = after.steps[index];
  const double front_end = halves.serial_cpu;
  if (!step.is_own || step.kind != StepKind::kCompile || step.cause != Cause::kNew ||
      front_end < kLongFrontEnd)
    return;
  halves.serial_time -= front_end / 2;
  BuildGraph::Step other = halves;
  other.serial_time = front_end / 2;
  other.serial_cpu = other.parallel_cpu = other.parallel_time = 0;
  after.steps.push_back(std::move(other));
  propose(
      {.code = "large_crate",
       .subject = step.name,
       .location = step.location,
       .problem = Cat("works on one thread for ", Took(front_end), ", while cores are idle."),
       .advice =
           "Split it into crates that do not need each other. The saving is for two equal halves.",
       .after = std::move(after),
       .least_percent = 10});
}

void AdviseOnCascade(const BuildEvidence& evidence, size_t edited, const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  const BuildGraph stale = OnlyDependentsOf(evidence.graph, {edited});
  BuildGraph after = evidence.graph;
  std::vector<std::string> libraries;
  for (size_t index = edited + 1; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    if (!stale.steps[index].runs || !IsOwnLibrary(step) || step.cause != Cause::kDependency)
      continue;
    libraries.push_back(step.crate.name);
    after.steps[index].factor = 0;
  }
  if (libraries.empty()) return;
  propose({.code = "rebuild_cascade",
           .subject = build.steps[edited].changed,
           .location = Cat(build.steps[edited].changed, ":1"),
           .problem = Cat("changed, which rebuilt ", SomeOf(libraries), " too."),
           .advice = Cat("If you edit it often, move it out of ", build.steps[edited].crate.name,
                         " into a crate that they do not depend on."),
           .after = std::move(after),
           .least_percent = 10});
}

}  // namespace

void AdviseOnStructure(const BuildEvidence& evidence, const Propose& propose) {
  std::vector<size_t> chain;
  for (const CriticalPath::Link& link : FindCriticalPath(evidence.graph).links) {
    if (!chain.empty() && LooseLine(evidence, link.step, chain.back()) == nullptr) {
      if (chain.size() > 1) AdviseOnChain(evidence, chain, propose);
      chain.clear();
    }
    chain.push_back(link.step);
    AdviseOnLargeCrate(evidence, link.step, propose);
  }
  if (chain.size() > 1) AdviseOnChain(evidence, chain, propose);

  for (size_t index = 0; index < evidence.build.steps.size(); ++index) {
    const RecordedStep& step = evidence.build.steps[index];
    if (IsOwnLibrary(step) && step.cause == Cause::kSource)
      AdviseOnCascade(evidence, index, propose);
  }
}

}  // namespace perfkit::rustc
