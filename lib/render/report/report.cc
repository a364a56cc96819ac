#include "perfkit/render/report.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/escape.h"
#include "base/status.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/render/flame_graph.h"
#include "render/page.h"
#include "render/report/page_data.h"

namespace perfkit {
namespace report {
namespace {

constexpr size_t kMostFrames = 20'000;

// For the parts that a page does without when its profiles lack what they need.
template <typename T>
absl::StatusOr<std::optional<T>> IfPossible(absl::StatusOr<T> result) {
  if (result.ok()) return std::optional(*std::move(result));
  if (absl::IsFailedPrecondition(result.status()) || absl::IsDataLoss(result.status()))
    return std::optional<T>();
  return result.status();
}

absl::StatusOr<Grouped> Analyse(const ProfileSet& profiles, Grouping by,
                                const ReportOptions& options) {
  const SummarizeOptions grouping{.by = by, .threads = options.threads, .monitor = options.monitor};
  Grouped grouped;
  if (options.base && by != Grouping::kModule) {
    absl::StatusOr<std::vector<Summary>> base = SummarizeRuns(*options.base, grouping);
    // A base without item names still has its labels to compare.
    if (by == Grouping::kLabel || !absl::IsFailedPrecondition(base.status())) {
      RETURN_IF_ERROR(base.status());
      ASSIGN_OR_RETURN(std::vector<Summary> runs, SummarizeRuns(profiles, grouping));
      ASSIGN_OR_RETURN(grouped.diff, DiffRuns(*base, runs, {.top = kMostRows}));
      if (runs.size() == 1)
        return Grouped{.summary = std::move(runs[0]), .diff = std::move(grouped.diff)};
    }
  }
  ASSIGN_OR_RETURN(grouped.summary, Summarize(profiles, grouping));
  return grouped;
}

absl::StatusOr<Build> Analyse(const ProfileSet& profiles, const ReportOptions& options) {
  Build build;
  ASSIGN_OR_RETURN(build.by_label, Analyse(profiles, Grouping::kLabel, options));
  ASSIGN_OR_RETURN(build.by_item, IfPossible(Analyse(profiles, Grouping::kItem, options)));
  if (build.by_item) {
    ASSIGN_OR_RETURN(build.by_module, IfPossible(Analyse(profiles, Grouping::kModule, options)));
  }
  return build;
}

// Empty for saved summaries, which have no stacks.
absl::StatusOr<std::string> FlameGraph(const ProfileSet& profiles, const ReportOptions& options) {
  const CallTreeOptions tree_options{.threads = options.threads, .monitor = options.monitor};
  ASSIGN_OR_RETURN(const auto tree, IfPossible(BuildCallTree(profiles, tree_options)));
  if (!tree) return std::string();
  std::optional<CallTree> base;
  if (options.base) {
    ASSIGN_OR_RETURN(base, IfPossible(BuildCallTree(*options.base, tree_options)));
  }
  const FlameGraphOptions flame_options{.max_frames = kMostFrames, .monitor = options.monitor};
  StringSink svg;
  RETURN_IF_ERROR(base ? WriteDifferentialFlameGraph(*base, *tree, flame_options, svg)
                       : WriteFlameGraph(*tree, flame_options, svg));
  return svg.Take();
}

std::string DefaultTitle(const Summary& summary) {
  if (summary.crates.size() == 1) return Cat("Compile time of ", summary.crates.front().label);
  return "Where this build's time went";
}

}  // namespace
}  // namespace report

absl::StatusOr<Diagnostics> WriteReport(const ProfileSet& profiles, const ReportOptions& options,
                                        Sink& sink) {
  ASSIGN_OR_RETURN(const report::Build build, report::Analyse(profiles, options));
  ASSIGN_OR_RETURN(const std::string flame_graph, report::FlameGraph(profiles, options));
  const auto& [summary, diff] = build.by_label;
  Diagnostics diagnostics = summary.diagnostics;
  for (const Diagnostic& diagnostic : diff ? diff->diagnostics : Diagnostics()) {
    if (std::ranges::count(diagnostics, diagnostic) == 0) diagnostics.push_back(diagnostic);
  }
  ASSIGN_OR_RETURN(const std::string data, report::DataFor(build, diagnostics));
  const std::string title = options.title.empty() ? report::DefaultTitle(summary) : options.title;
  RETURN_IF_ERROR(WritePage(
      "report.html",
      {{"title", EscapeMarkup(title)}, {"data", data}, {"flame", EscapeMarkup(flame_graph)}},
      sink));
  return diagnostics;
}

}  // namespace perfkit
