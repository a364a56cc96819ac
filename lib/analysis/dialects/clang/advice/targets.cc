#include <algorithm>
#include <map>

#include "analysis/dialects/clang/advice/advisers.h"
#include "base/text/text.h"
#include "parsers/cxx/command.h"

namespace perfkit::clang {
namespace {

bool Precompiles(const RecordedStep& step) {
  return step.name.ends_with(".pch") || step.name.ends_with(".gch");
}

std::string LocationOfLink(const RecordedBuild& build, size_t compilation) {
  const auto link = std::ranges::find_if(build.steps, [&](const RecordedStep& step) {
    return step.kind == StepKind::kLink && !step.location.empty() &&
           std::ranges::count(step.needs, compilation, &RecordedStep::Need::step) > 0;
  });
  return (link != build.steps.end() ? *link : build.steps[compilation]).location;
}

}  // namespace

std::vector<Target> TargetsOf(const BuildEvidence& evidence) {
  const RecordedBuild& build = evidence.build;
  std::map<std::pair<std::string, std::string>, Target> by_name;
  for (size_t index = 0; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    if (!step.is_own || !step.source || Precompiles(step) || !evidence.graph.steps[index].runs)
      continue;
    Target& target = by_name[{step.package, SettingOf(step, cxx::kLanguageSetting)}];
    target.steps.push_back(index);
    for (const RecordedStep::Need& need : step.needs) {
      if (!need.is_order_only && Precompiles(build.steps[need.step]))
        target.precompiled = need.step;
    }
  }
  std::vector<Target> targets;
  targets.reserve(by_name.size());
  for (auto& [key, target] : by_name) {
    target.description = Cat("the ", Counted(target.steps.size(), "file"),
                             key.first.empty() ? "" : " of ", key.first);
    target.location = LocationOfLink(build, target.steps.front());
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace perfkit::clang
