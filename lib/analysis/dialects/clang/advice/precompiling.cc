// The headers that a target would gain most by precompiling, net of what that costs.

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/advice/uses.h"
#include "base/text/text.h"

namespace perfkit::clang {
namespace {

// Of a header's time, what loading it precompiled spares and what precompiling it costs.
constexpr double kSpared = 0.85;
constexpr double kPrecompiling = 1.3;
constexpr double kStartOfCompiler = 50e6;

// A header that the target's own files include.
struct Candidate {
  uint32_t file = 0;
  std::string spelled;
  std::set<uint32_t> brings;  // Itself too.
  std::set<size_t> steps;
};

class Chooser {
 public:
  explicit Chooser(const Target& target) : target_(&target) {}

  void Add(const RecordedBuild& build, size_t step, const IncludeGraph& graph) {
    const std::vector<IncludeGraph::Node>& nodes = graph.nodes();
    const std::vector<std::vector<Use>> uses = UsesOfNodes(build, graph);
    for (size_t index = 0; index < nodes.size(); ++index) {
      const IncludeGraph::Node& node = nodes[index];
      if (node.self_time > 0) times_[node.file].Add(step, node.self_time * kSpared);
      files_.insert(node.file);
      if (!node.include) continue;
      const SourceFile::Include& include = build.files[node.file].includes[*node.include];
      const bool should_go = nodes[node.next.front()].gate == index && uses[index].empty();
      if (include.must_stay || should_go) continue;
      Candidate& candidate = candidates_[nodes[node.next.front()].file];
      candidate.steps.insert(step);
      if (candidate.spelled.empty())
        candidate = {nodes[node.next.front()].file, include.spelled, Reached(nodes, node), {step}};
    }
  }

  void Advise(const BuildEvidence& evidence, const Propose& propose) {
    const std::vector<std::string> headers = Choose(evidence.build);
    if (headers.empty()) return;
    std::map<size_t, double> spared;
    double cost = target_->precompiled ? 0 : kStartOfCompiler;
    for (const uint32_t file : chosen_) {
      for (const auto& [step, time] : times_[file].times()) spared[step] += time;
      cost += CostOf(file);
    }
    Savings savings;
    for (const auto& [step, time] : spared) savings.Add(step, time);
    BuildGraph after = savings.TakenFrom(evidence.graph);
    AddStepBefore(after, target_->steps, cost);
    const std::string list = absl::StrJoin(headers, " ");
    propose(
        {.code = "precompile_header",
         .subject = SomeOf(headers),
         .location = target_->precompiled ? evidence.build.steps[*target_->precompiled].location
                                          : target_->location,
         .problem = Cat(headers.size() == 1 ? "is" : "are", " parsed again and again in ",
                        target_->description, ", which takes ", Took(savings.total() / kSpared),
                        ". Precompiling takes about ", Took(cost), " once."),
         .advice = target_->precompiled
                       ? Cat("Add ", list, " to the target's precompiled header.")
                       : Cat("Precompile ", list,
                             ": list them in CMake's target_precompile_headers, or in a header for "
                             "Meson's cpp_pch or for clang's -include-pch."),
         .after = std::move(after),
         .least_percent = target_->precompiled ? 2.0 : 5.0,
         .rows = {Grouping::kHeader, std::move(paths_)}});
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

  // A precompiled header is read before all else, and so before any #define of the target's.
  bool CanGoFirst(const SourceFile& file) const {
    return !file.made_by && std::ranges::none_of(file.configured_by, [&](uint32_t definer) {
      return files_.contains(definer);
    });
  }

  // Editing a precompiled header rebuilds the whole target, so an own one must rebuild most of it
  // already.
  bool Suits(const RecordedBuild& build, uint32_t file, bool takes_own) const {
    const Candidate& candidate = candidates_.at(file);
    if (build.files[file].is_own != takes_own) return false;
    const size_t needed = ((takes_own ? 2 : 1) * target_->steps.size() + 2) / 3;
    return candidate.steps.size() >= std::max<size_t>(needed, 3) &&
           std::ranges::none_of(candidate.brings,
                                [&](uint32_t each) { return !CanGoFirst(build.files[each]); });
  }

  // Takes the header that gains most, for as long as that adds enough.
  std::vector<std::string> Choose(const RecordedBuild& build) {
    constexpr size_t kMost = 12;
    std::vector<std::string> headers;
    double gained = 0;
    for (const bool takes_own : {false, true}) {
      while (headers.size() < kMost) {
        const Candidate* best = nullptr;
        double most = gained * (takes_own ? 0.1 : 0.02);
        for (const auto& [file, candidate] : candidates_) {
          const double gain = Suits(build, file, takes_own) ? GainOf(candidate) : 0;
          if (gain > most) std::tie(best, most) = std::pair(&candidate, gain);
        }
        if (best == nullptr) break;
        headers.push_back(best->spelled);
        paths_.push_back(Shown(build, best->file));
        chosen_.insert(best->brings.begin(), best->brings.end());
        gained += most;
      }
    }
    return headers;
  }

  const Target* target_;
  std::map<uint32_t, Savings> times_;
  std::map<uint32_t, Candidate> candidates_;
  std::set<uint32_t> files_;
  std::set<uint32_t> chosen_;  // With all that they bring.
  std::vector<std::string> paths_;
};

}  // namespace

void AdviseOnPrecompiling(const BuildEvidence& evidence, const Propose& propose) {
  for (const Target& target : TargetsOf(evidence)) {
    Chooser chooser(target);
    for (const size_t step : target.steps) {
      if (const auto graph = IncludeGraph::Of(evidence, step))
        chooser.Add(evidence.build, step, *graph);
    }
    chooser.Advise(evidence, propose);
  }
}

}  // namespace perfkit::clang
