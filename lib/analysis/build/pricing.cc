#include "analysis/build/pricing.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "analysis/graph/replay.h"
#include "base/status.h"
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

std::vector<Grounds::Step> TouchedSteps(const BuildGraph& before, const BuildGraph& after) {
  std::vector<Grounds::Step> steps;
  for (size_t index = 0; index < before.steps.size(); ++index) {
    const BuildGraph::Step& was = before.steps[index];
    const BuildGraph::Step& is = after.steps[index];
    const uint64_t saving = WholeNanoseconds(was.cpu_time() - is.cpu_time());
    if (was.runs && (saving > 0 || !is.runs || is.factor != was.factor || is.needs != was.needs))
      steps.push_back({index, saving});
  }
  std::ranges::stable_sort(steps, std::greater(), &Grounds::Step::cpu_saving);
  return steps;
}

std::optional<Explanation::Finding> IfWorthDoing(Proposal& proposal, const Pricer& price,
                                                 const Explanation& explanation) {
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
    return finding;
  }
  return std::nullopt;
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

absl::StatusOr<std::vector<Grounds>> AddSavings(const BuildEvidence& evidence,
                                                const Dialect& dialect, const Monitor& monitor,
                                                Explanation& explanation) {
  const Pricer price(evidence.graph, explanation.predicted_cores);
  std::vector<std::pair<Explanation::Finding, Grounds>> found;
  dialect.advise(evidence, [&](Proposal proposal) {
    if (!monitor.Check().ok()) return;
    if (auto finding = IfWorthDoing(proposal, price, explanation)) {
      found.emplace_back(*std::move(finding), Grounds{TouchedSteps(evidence.graph, proposal.after),
                                                      std::move(proposal.rows)});
    }
  });
  std::ranges::stable_sort(found, std::greater(), [](const auto& each) {
    return std::pair(each.first.wall_saving, each.first.cpu_saving);
  });
  std::vector<Grounds> grounds;
  grounds.reserve(found.size());
  for (auto& [finding, its] : found) {
    explanation.findings.push_back(std::move(finding));
    grounds.push_back(std::move(its));
  }
  for (const DirectDependency& direct : DirectDependencies(evidence.build)) {
    if (monitor.Check().ok() && evidence.graph.steps[direct.step].runs)
      AddDependency(evidence, direct, price, explanation);
  }
  std::ranges::stable_sort(explanation.dependencies, std::greater(),
                           &Explanation::Dependency::cpu_saving);
  RETURN_IF_ERROR(monitor.Check());
  return grounds;
}

}  // namespace perfkit
