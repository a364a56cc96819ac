#include "analysis/build/pricing.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "analysis/graph/replay.h"
#include "base/saturating.h"
#include "model/percent.h"

namespace perfkit {
namespace {

// Nobody would notice less.
constexpr uint64_t kLeastSaving = 100'000'000;

template <typename Priced>
void Price(const BuildGraph& after, const Explanation& before, Priced& priced) {
  priced.cpu_saving = SaturatingSubtract(before.predicted_cpu_time, WholeNanoseconds(CpuTimeOf(after)));
  priced.wall_saving = SaturatingSubtract(before.predicted_wall_time,
                                          WholeNanoseconds(Replay(after, before.predicted_cores)));
}

void AddIfWorthDoing(Proposal proposal, Explanation& explanation) {
  Explanation::Finding finding{.code = std::move(proposal.code),
                               .subject = std::move(proposal.subject),
                               .location = std::move(proposal.location),
                               .problem = std::move(proposal.problem),
                               .advice = std::move(proposal.advice)};
  Price(proposal.after, explanation, finding);
  const auto is_enough = [&](uint64_t saving, uint64_t whole) {
    return saving >= kLeastSaving && PercentOf(saving, whole) >= proposal.least_percent;
  };
  if (is_enough(finding.wall_saving, explanation.predicted_wall_time) ||
      is_enough(finding.cpu_saving, explanation.predicted_cpu_time)) {
    explanation.findings.push_back(std::move(finding));
  }
}

void AddDependency(const BuildEvidence& evidence, const DirectDependency& direct,
                   Explanation& explanation) {
  const RecordedStep& used = evidence.build.steps[direct.step];
  const BuildGraph after = direct.RemovedFrom(evidence.graph);
  Explanation::Dependency dependency{.name = PackageLabel(used),
                                     .location = evidence.build.lines[direct.lines.front()].location,
                                     .features = used.features,
                                     .pulls_in = PackagesGone(evidence.build, evidence.graph, after)};
  std::erase(dependency.pulls_in, dependency.name);
  Price(after, explanation, dependency);
  explanation.dependencies.push_back(std::move(dependency));
}

}  // namespace

uint64_t WholeNanoseconds(double time) {
  constexpr double kLargest = 9e18;
  return static_cast<uint64_t>(std::round(std::clamp(time, 0.0, kLargest)));
}

absl::Status AddSavings(const BuildEvidence& evidence, const Dialect& dialect,
                        const Monitor& monitor, Explanation& explanation) {
  dialect.advise(evidence, [&](Proposal proposal) {
    if (monitor.Check().ok()) AddIfWorthDoing(std::move(proposal), explanation);
  });
  std::ranges::stable_sort(explanation.findings, std::greater(), [](const auto& finding) {
    return std::pair(finding.wall_saving, finding.cpu_saving);
  });
  for (const DirectDependency& direct : DirectDependencies(evidence.build)) {
    if (monitor.Check().ok() && evidence.graph.steps[direct.step].runs) AddDependency(evidence, direct, explanation);
  }
  std::ranges::stable_sort(explanation.dependencies, std::greater(), &Explanation::Dependency::cpu_saving);
  return monitor.Check();
}

}  // namespace perfkit
