#include "analysis/build/analysis.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/build/explain.h"
#include "analysis/summary/collectors.h"
#include "model/diagnostic_codes.h"

namespace perfkit {
namespace {

using Runs = SummaryCollector::Runs;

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

// Naming items reads more of a profile than the rest does, so it may skip one that the rest took.
Diagnostics DiagnosticsOf(const BuildAnalysis& build) {
  Diagnostics diagnostics = build.by_label.summary.diagnostics;
  // A report of profiles alone is not expected to know their build.
  if (build.explanation && !build.explanation->run_id.empty())
    AddNew(diagnostics, build.explanation->diagnostics);
  if (build.by_label.diff) AddNew(diagnostics, build.by_label.diff->diagnostics);
  if (!build.by_item) return diagnostics;
  Diagnostics of_items = build.by_item->summary.diagnostics;
  if (build.by_item->diff) AddNew(of_items, build.by_item->diff->diagnostics);
  std::erase_if(of_items, [](const Diagnostic& each) { return !Code("skipped_file").IsOf(each); });
  AddNew(diagnostics, of_items);
  return diagnostics;
}

// What a comparison takes of each side.
struct Side {
  explicit Side(const ProfileSet& set)
      : label_runs(set, Grouping::kLabel, Runs::kApart),
        item_runs(set, Grouping::kItem, Runs::kApart),
        tree(set) {}

  SummaryCollector label_runs;
  SummaryCollector item_runs;
  TreeCollector tree;
};

class Analyser {
 public:
  Analyser(const ProfileSet& profiles, const BuildAnalysisOptions& options)
      : options_(&options),
        change_(profiles),
        by_label_(profiles, Grouping::kLabel, Runs::kSummed),
        by_item_(profiles, Grouping::kItem, Runs::kSummed),
        by_module_(profiles, Grouping::kModule, Runs::kSummed),
        by_header_(profiles, Grouping::kHeader, Runs::kSummed),
        by_template_(profiles, Grouping::kTemplate, Runs::kSummed),
        evidence_(profiles, /*is_alone=*/false) {}

  absl::StatusOr<BuildAnalysis> Analyse() && {
    std::vector<Collector*> collectors = {&by_label_,    &by_item_,     &by_module_, &by_header_,
                                          &by_template_, &change_.tree, &evidence_};
    std::optional<Side> base;
    if (options_->base != nullptr) {
      base.emplace(*options_->base);
      RETURN_IF_ERROR(Read({&base->label_runs, &base->item_runs, &base->tree}));
      collectors.insert(collectors.begin(), {&change_.label_runs, &change_.item_runs});
    }
    RETURN_IF_ERROR(Read(collectors));
    ASSIGN_OR_RETURN(build_.by_item, IfPossible(SumOf(by_item_)));
    ASSIGN_OR_RETURN(build_.by_module, IfPossible(SumOf(by_module_)));
    ASSIGN_OR_RETURN(build_.by_header, IfPossible(SumOf(by_header_)));
    ASSIGN_OR_RETURN(build_.by_template, IfPossible(SumOf(by_template_)));
    ASSIGN_OR_RETURN(build_.tree, IfPossible(std::move(change_.tree).Finish()));
    ASSIGN_OR_RETURN(build_.explanation,
                     IfPossible(ExplainCollected(evidence_, {.monitor = options_->monitor})));
    if (base) {
      RETURN_IF_ERROR(CompareWith(*base));
    } else {
      ASSIGN_OR_RETURN(build_.by_label, SumOf(by_label_));
    }
    build_.diagnostics = DiagnosticsOf(build_);
    return std::move(build_);
  }

 private:
  absl::Status Read(const std::vector<Collector*>& collectors) const {
    return Collector::Read(collectors, options_->threads, options_->monitor);
  }

  absl::StatusOr<std::vector<Summary>> Finish(SummaryCollector& collector) const {
    return std::move(collector).Finish(options_->threads, options_->monitor);
  }

  absl::StatusOr<BuildAnalysis::Grouped> SumOf(SummaryCollector& collector) const {
    ASSIGN_OR_RETURN(std::vector<Summary> sum, Finish(collector));
    return BuildAnalysis::Grouped{std::move(sum.front())};
  }

  absl::Status CompareWith(Side& base) {
    ASSIGN_OR_RETURN(const std::vector<Summary> base_runs, Finish(base.label_runs));
    ASSIGN_OR_RETURN(const std::vector<Summary> runs, Finish(change_.label_runs));
    ASSIGN_OR_RETURN(build_.by_label,
                     runs.size() == 1 ? BuildAnalysis::Grouped{runs.front()} : SumOf(by_label_));
    ASSIGN_OR_RETURN(build_.by_label.diff, DiffRuns(base_runs, runs, diff_options_));
    if (build_.by_item) {
      ASSIGN_OR_RETURN(build_.by_item->diff, IfPossible(DiffItems(base)));
    }
    if (build_.tree) {
      ASSIGN_OR_RETURN(build_.base_tree, IfPossible(std::move(base.tree).Finish()));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<SummaryDiff> DiffItems(Side& base) {
    ASSIGN_OR_RETURN(const std::vector<Summary> base_runs, Finish(base.item_runs));
    if (build_.by_label.diff->change_runs == 1) {
      return DiffRuns(base_runs, {&build_.by_item->summary, 1}, diff_options_);
    }
    ASSIGN_OR_RETURN(const std::vector<Summary> runs, Finish(change_.item_runs));
    return DiffRuns(base_runs, runs, diff_options_);
  }

  const BuildAnalysisOptions* options_;
  Side change_;
  SummaryCollector by_label_;
  SummaryCollector by_item_;
  SummaryCollector by_module_;
  SummaryCollector by_header_;
  SummaryCollector by_template_;
  EvidenceCollector evidence_;
  DiffOptions diff_options_{.top = options_->top, .by_cpu_time = true};
  BuildAnalysis build_;
};

}  // namespace

absl::StatusOr<BuildAnalysis> AnalyseBuild(const ProfileSet& profiles,
                                           const BuildAnalysisOptions& options) {
  return Analyser(profiles, options).Analyse();
}

}  // namespace perfkit
