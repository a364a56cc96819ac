#include "analysis/build/pricing.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "analysis/graph/replay.h"
#include "model/percent.h"

namespace perfkit {
namespace {

// Nobody would notice less.
constexpr uint64_t kLeastSaving = 100'000'000;

class Pricer {
 public:
  Pricer(const BuildGraph& before, size_t cores)
      : cores_(cores), cpu_time_(CpuTimeOf(before)), wall_time_(Replay(before, cores)) {}

  template <typename Priced>
  void operator()(const BuildGraph& after, Priced& priced) const {
    priced.cpu_saving = WholeNanoseconds(cpu_time_ - CpuTimeOf(after));
    priced.wall_saving = WholeNanoseconds(wall_time_ - Replay(after, cores_));
  }

 private:
  size_t cores_;
  double cpu_time_;
  double wall_time_;
};

void AddIfWorthDoing(Proposal proposal, const Pricer& price, Explanation& explanation) {
  Explanation::Finding finding{.code = std::move(proposal.code),
                               .subject = std::move(proposal.subject),
                               .location = std::move(proposal.location),
                               .problem = std::move(proposal.problem),
                               .advice = std::move(proposal.advice)};
  price(proposal.after, finding);
  const auto is_enough = [&](uint64_t saving, uint64_t whole) {
    return saving >= kLeastSaving && PercentOf(saving, whole) >= proposal.least_percent;
  };
  if (is_enough(finding.wall_saving, explanation.predicted_wall_time) ||
      is_enough(finding.cpu_saving, explanation.predicted_cpu_time)) {
    explanation.findings.push_back(std::move(finding));
  }
}

void AddDependency(const BuildEvidence& evidence, const DirectDependency& direct,
                   const Pricer& price, Explanation& explanation) {
  const RecordedStep& used = evidence.build.steps[direct.step];
  const BuildGraph after = direct.RemovedFrom(evidence.graph);
  Explanation::Dependency dependency{
      .name = PackageLabel(used),
      .location = evidence.build.lines[direct.lines.front()].location,
      .features = used.features,
      .pulls_in = PackagesGone(evidence.build, evidence.graph, after)};
  std::erase(dependency.pulls_in, dependency.name);
  price(after, dependency);
  explanation.dependencies.push_back(std::move(dependency));
}

}  // namespace

uint64_t WholeNanoseconds(double time) {
  constexpr double kLargest = 9e18;
  return static_cast<uint64_t>(std::round(std::clamp(time, 0.0, kLargest)));
}

absl::Status AddSavings(const BuildEvidence& evidence, const Dialect& dialect,
                        const Monitor& monitor, Explanation& explanation) {
  const Pricer price(evidence.graph, explanation.predicted_cores);
  dialect.advise(evidence, [&](Proposal proposal) {
    if (monitor.Check().ok()) AddIfWorthDoing(std::move(proposal), price, explanation);
  });
  std::ranges::stable_sort(explanation.findings, std::greater(), [](const auto& finding) {
    return std::pair(finding.wall_saving, finding.cpu_saving);
  });
  for (const DirectDependency& direct : DirectDependencies(evidence.build)) {
    if (monitor.Check().ok() && evidence.graph.steps[direct.step].runs)
      AddDependency(evidence, direct, price, explanation);
  }
  std::ranges::stable_sort(explanation.dependencies, std::greater(),
                           &Explanation::Dependency::cpu_saving);
  return monitor.Check();
}

}  // namespace perfkit
