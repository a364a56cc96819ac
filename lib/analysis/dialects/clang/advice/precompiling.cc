// A precompiled header serves the files of one target that are in one language.

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/advice/uses.h"
#include "base/text/text.h"
#include "parsers/cxx/command.h"

namespace perfkit::clang {
namespace {

// Of a header's time, what loading it precompiled spares and what precompiling it costs.
constexpr double kSpared = 0.85;
constexpr double kPrecompiling = 1.3;
constexpr double kStartOfCompiler = 50e6;

// A header that the target's own files include.
struct Candidate {
  std::string spelled;
  std::set<uint32_t> brings;  // Itself too.
  std::set<size_t> steps;
};

class Target {
 public:
  void Add(const RecordedBuild& build, size_t step, const IncludeGraph& graph) {
    steps_.push_back(step);
    const std::vector<IncludeGraph::Node>& nodes = graph.nodes();
    const std::vector<std::vector<Use>> uses = UsesOfNodes(build, graph);
    for (size_t index = 0; index < nodes.size(); ++index) {
      const IncludeGraph::Node& node = nodes[index];
      if (node.self_time > 0) times_[node.file].Add(step, node.self_time * kSpared);
      if (!node.include) continue;
      const SourceFile::Include& include = build.files[node.file].includes[*node.include];
      const bool should_go = nodes[node.next.front()].gate == index && uses[index].empty();
      if (include.must_stay || should_go) continue;
      Candidate& candidate = candidates_[nodes[node.next.front()].file];
      candidate.steps.insert(step);
      if (candidate.spelled.empty()) candidate = {include.spelled, Reached(nodes, node), {step}};
    }
  }

  void Advise(const BuildEvidence& evidence, const Propose& propose) {
    const std::vector<std::string> headers = Choose(evidence.build);
    if (headers.empty()) return;
    BuildGraph after = evidence.graph;
    double cost = kStartOfCompiler;
    double spared = 0;
    for (const uint32_t file : chosen_) {
      after = times_[file].TakenFrom(std::move(after));
      cost += CostOf(file);
      spared += times_[file].total();
    }
    AddStepBefore(after, steps_, cost);
    const std::string& name = evidence.build.steps[steps_.front()].package;
    propose({.code = "precompile_header",
             .subject = SomeOf(headers),
             .location = LocationOf(evidence.build),
             .problem = Cat(headers.size() == 1 ? "is" : "are", " parsed again and again in the ",
                            Counted(steps_.size(), "file"), name.empty() ? "" : " of ", name,
                            ", which takes ", Took(spared / kSpared), ". Precompiling takes about ",
                            Took(cost), " once."),
             .advice = Cat("Precompile ", absl::StrJoin(headers, " "),
                           ": list them in CMake's target_precompile_headers, or in a header for "
                           "Meson's cpp_pch or for clang's -include-pch."),
             .after = std::move(after),
             .least_percent = 5});
  }

 private:
  static std::set<uint32_t> Reached(const std::vector<IncludeGraph::Node>& nodes,
                                    const IncludeGraph::Node& first) {
    std::set<size_t> seen;
    std::set<uint32_t> files;
    for (std::vector<size_t> pending = first.next; !pending.empty();) {
      const size_t node = pending.back();
      pending.pop_back();
      if (!seen.insert(node).second) continue;
      files.insert(nodes[node].file);
      pending.insert(pending.end(), nodes[node].next.begin(), nodes[node].next.end());
    }
    return files;
  }

  double CostOf(uint32_t file) {
    const Savings& times = times_[file];
    return times.total() / kSpared / static_cast<double>(std::max<size_t>(times.count(), 1)) *
           kPrecompiling;
  }

  double GainOf(const Candidate& candidate) {
    double gain = 0;
    for (const uint32_t file : candidate.brings) {
      if (!chosen_.contains(file)) gain += times_[file].total() - CostOf(file);
    }
    return gain;
  }

  // Editing a precompiled header rebuilds the whole target, so an own one must do that already.
  bool Suits(const RecordedBuild& build, uint32_t file, bool takes_own) const {
    const Candidate& candidate = candidates_.at(file);
    if (build.files[file].is_own != takes_own) return false;
    const size_t needed = takes_own ? steps_.size() : (steps_.size() + 2) / 3;
    return candidate.steps.size() >= std::max<size_t>(needed, 3) &&
           std::ranges::none_of(candidate.brings, [&](uint32_t each) {
             return build.files[each].made_by.has_value();
           });
  }

  // Takes the header that gains most, for as long as that adds enough.
  std::vector<std::string> Choose(const RecordedBuild& build) {
    constexpr size_t kMost = 12;
    std::vector<std::string> headers;
    double gained = 0;
    for (const bool takes_own : {false, true}) {
      while (headers.size() < kMost) {
        const Candidate* best = nullptr;
        double most = gained * (takes_own ? 0.25 : 0.02);
        for (const auto& [file, candidate] : candidates_) {
          const double gain = Suits(build, file, takes_own) ? GainOf(candidate) : 0;
          if (gain > most) std::tie(best, most) = std::pair(&candidate, gain);
        }
        if (best == nullptr) break;
        headers.push_back(best->spelled);
        chosen_.insert(best->brings.begin(), best->brings.end());
        gained += most;
      }
    }
    return headers;
  }

  std::string LocationOf(const RecordedBuild& build) const {
    const auto link = std::ranges::find_if(build.steps, [&](const RecordedStep& step) {
      return step.kind == StepKind::kLink && !step.location.empty() &&
             std::ranges::count(step.needs, steps_.front(), &RecordedStep::Need::step) > 0;
    });
    return (link != build.steps.end() ? *link : build.steps[steps_.front()]).location;
  }

  std::vector<size_t> steps_;
  std::map<uint32_t, Savings> times_;
  std::map<uint32_t, Candidate> candidates_;
  std::set<uint32_t> chosen_;
};

}  // namespace

void AdviseOnPrecompiling(const BuildEvidence& evidence, const Propose& propose) {
  std::map<std::pair<std::string, std::string>, std::vector<size_t>> targets;
  for (size_t index = 0; index < evidence.build.steps.size(); ++index) {
    const RecordedStep& step = evidence.build.steps[index];
    if (step.is_own && !step.settings.contains(cxx::kPrecompiledSetting))
      targets[{step.package, SettingOf(step, cxx::kLanguageSetting)}].push_back(index);
  }
  for (const auto& [key, steps] : targets) {
    Target target;
    for (const size_t step : steps) {
      if (const auto graph = IncludeGraph::Of(evidence, step))
        target.Add(evidence.build, step, *graph);
    }
    target.Advise(evidence, propose);
  }
}

}  // namespace perfkit::clang
