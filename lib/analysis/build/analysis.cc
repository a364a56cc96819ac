#include "analysis/build/analysis.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/summary/collectors.h"
#include "model/diagnostic_codes.h"

namespace perfkit {
namespace {

using Runs = SummaryCollector::Runs;

constexpr std::array kShown = {Grouping::kLabel,   Grouping::kItem,    Grouping::kModule,
                               Grouping::kMacro,   Grouping::kGeneric, Grouping::kHeader,
                               Grouping::kTemplate};
constexpr std::array kCompared = {Grouping::kLabel, Grouping::kItem, Grouping::kGeneric,
                                  Grouping::kHeader};

// For the parts that an analysis does without when its profiles lack what they need.
template <typename T>
absl::StatusOr<std::optional<T>> IfPossible(absl::StatusOr<T> result) {
  if (result.ok()) return std::optional(*std::move(result));
  if (absl::IsInvalidArgument(result.status())) return std::optional<T>();  // Not of this compiler.
  if (IsFaultOfInput(result.status()) && !absl::IsResourceExhausted(result.status()))
    return std::optional<T>();
  return result.status();
}

void AddNew(Diagnostics& diagnostics, const Diagnostics& more) {
  for (const Diagnostic& diagnostic : more) {
    if (std::ranges::count(diagnostics, diagnostic) == 0) diagnostics.push_back(diagnostic);
  }
}

bool HasOnlySteps(const ProfileSet& set) {
  if (set.builds().empty()) return false;
  const auto has_profile = [](const RecordedStep& step) { return step.profile.has_value(); };
  return set.size() == 0 || (set.builds().size() > 1 && !set.builds().back()->run_id.empty() &&
                             std::ranges::none_of(set.builds().back()->steps, has_profile));
}

// The summaries of one set in some groupings, each with its breakdown.
class Summaries {
 public:
  Summaries(const ProfileSet& set, std::span<const Grouping> groupings, Runs runs) {
    if (HasOnlySteps(set)) return;
    for (const Grouping by : groupings) {
      SummaryCollector& collector = collectors_.try_emplace(by, set, by, runs).first->second;
      collector.BreakDownInto(&groups_[by].by_run);
      if (runs == Runs::kSummed) collector.TakeLatestRecordingOnly();
    }
  }

  void AddTo(std::vector<Collector*>& collectors) {
    for (auto& [by, collector] : collectors_) collectors.push_back(&collector);
  }

  // Fails if there is none by label.
  absl::StatusOr<std::map<Grouping, GroupedRuns>> Finish(const BuildAnalysisOptions& options) && {
    std::vector<SummaryCollector*> collectors;
    collectors.reserve(collectors_.size());
    for (auto& [by, collector] : collectors_) collectors.push_back(&collector);
    std::vector<absl::StatusOr<std::vector<Summary>>> finished(collectors.size());
    const Monitor silent = options.monitor.Silent();
    const auto finish = [&](size_t index, size_t /*worker*/) {
      finished[index] = std::move(*collectors[index]).Finish(options.threads, silent);
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(RunInParallel(
        {.count = finished.size(), .threads = options.threads, .run = finish}, silent));
    for (auto each = finished.begin(); const auto& [by, collector] : collectors_) {
      if (by == Grouping::kLabel) RETURN_IF_ERROR(each->status());
      ASSIGN_OR_RETURN(std::optional<std::vector<Summary>> runs, IfPossible(std::move(*each++)));
      if (runs) {
        groups_[by].runs = *std::move(runs);
      } else {
        groups_.erase(by);
      }
    }
    return std::move(groups_);
  }

 private:
  std::map<Grouping, SummaryCollector> collectors_;
  std::map<Grouping, GroupedRuns> groups_;
};

class Analyser {
 public:
  Analyser(const ProfileSet& profiles, const BuildAnalysisOptions& options)
      : profiles_(&profiles), options_(&options) {}

  absl::StatusOr<BuildAnalysis> Analyse() && {
    const bool has_base = options_->base != nullptr;
    Summaries compared(*profiles_, std::span(kCompared).first(has_base ? kCompared.size() : 0),
                       Runs::kApart);
    Summaries shown(*profiles_, kShown, Runs::kSummed);
    EvidenceCollector evidence(*profiles_, /*is_alone=*/false);
    std::vector<Collector*> collectors;
    compared.AddTo(collectors);
    shown.AddTo(collectors);
    collectors.push_back(&evidence);
    ASSIGN_OR_RETURN(build_.tree, Read(*profiles_, std::move(collectors)));

    auto explained = ExplainCollected(evidence, {.monitor = options_->monitor});
    if (HasOnlySteps(*profiles_)) RETURN_IF_ERROR(explained.status());
    ASSIGN_OR_RETURN(build_.explained, IfPossible(std::move(explained)));
    ASSIGN_OR_RETURN(auto runs, std::move(compared).Finish(*options_));
    if (has_base) RETURN_IF_ERROR(CompareWithBase({profiles_, std::move(runs)}));
    ASSIGN_OR_RETURN(auto sums, std::move(shown).Finish(*options_));
    for (auto& [by, sum] : sums)
      build_.groups[by] = {std::move(sum.runs.front()), std::move(sum.by_run)};
    AddDiagnostics();
    build_.threads = options_->threads;
    return std::move(build_);
  }

 private:
  // The call tree comes of the same reading.
  absl::StatusOr<std::optional<CallTree>> Read(const ProfileSet& set,
                                               std::vector<Collector*> collectors) const {
    if (HasOnlySteps(set)) return std::nullopt;
    TreeCollector tree(set);
    tree.TakeLatestRecordingOnly();
    collectors.push_back(&tree);
    RETURN_IF_ERROR(Collector::Read(collectors, options_->threads, options_->monitor));
    return IfPossible(std::move(tree).Finish());
  }

  absl::Status CompareWithBase(const ComparedSide& change) {
    Summaries summaries(*options_->base, kCompared, Runs::kApart);
    std::vector<Collector*> collectors;
    summaries.AddTo(collectors);
    ASSIGN_OR_RETURN(build_.base_tree, Read(*options_->base, std::move(collectors)));
    ASSIGN_OR_RETURN(auto runs, std::move(summaries).Finish(*options_));
    ASSIGN_OR_RETURN(build_.changes, ChangesBetween({options_->base, std::move(runs)}, change));
    return absl::OkStatus();
  }

  void AddDiagnostics() {
    Diagnostics& diagnostics = build_.diagnostics;
    if (build_.summary() != nullptr) diagnostics = build_.summary()->diagnostics;
    // Profiles alone are not expected to know their build.
    if (build_.explained && !profiles_->builds().empty())
      AddNew(diagnostics, build_.explained->explanation.diagnostics);
    if (FindDiagnostic(diagnostics, "partial_build") != nullptr) {
      EraseDiagnostics(diagnostics, "partial_build");
      diagnostics.push_back(Diagnose("partial_build",
                                     "the latest build ran under half of the steps; the findings "
                                     "and the timeline are about it, and the tables about all"));
    }
    if (build_.changes) AddNew(diagnostics, build_.changes->diagnostics);
    if (const size_t count = profiles_->builds().size(); count > 1 && !build_.changes) {
      diagnostics.push_back(
          Diagnose("earlier_profiles", "this is about the latest of ", count, " builds"));
    }
    // Naming items reads more of a profile than the rest does, so it may skip one that the rest
    // took.
    if (!build_.groups.contains(Grouping::kItem)) return;
    for (const Diagnostic& each : build_.groups.at(Grouping::kItem).summary.diagnostics) {
      if (Code("skipped_file").IsOf(each)) AddNew(diagnostics, {each});
    }
  }

  const ProfileSet* profiles_;
  const BuildAnalysisOptions* options_;
  BuildAnalysis build_;
};

}  // namespace

const Summary* BuildAnalysis::summary() const {
  const auto found = groups.find(Grouping::kLabel);
  return found == groups.end() ? nullptr : &found->second.summary;
}

absl::StatusOr<BuildAnalysis> AnalyseBuild(const ProfileSet& profiles,
                                           const BuildAnalysisOptions& options) {
  return Analyser(profiles, options).Analyse();
}

}  // namespace perfkit
