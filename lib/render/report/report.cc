#include "perfkit/render/report.h"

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

SummarizeOptions By(Grouping by, const ReportOptions& options) {
  return {.by = by, .threads = options.threads, .monitor = options.monitor};
}

absl::StatusOr<SummaryDiff> Changes(const ProfileSet& profiles, Grouping by,
                                    const ReportOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<Summary> base, SummarizeRuns(*options.base, By(by, options)));
  ASSIGN_OR_RETURN(const std::vector<Summary> change, SummarizeRuns(profiles, By(by, options)));
  return DiffRuns(base, change, {.top = kMostRows});
}

absl::StatusOr<Build> Analyse(const ProfileSet& profiles, const ReportOptions& options) {
  Build build;
  ASSIGN_OR_RETURN(build.by_label, Summarize(profiles, By(Grouping::kLabel, options)));
  ASSIGN_OR_RETURN(build.by_item, IfPossible(Summarize(profiles, By(Grouping::kItem, options))));
  if (build.by_item) {
    ASSIGN_OR_RETURN(build.by_module, Summarize(profiles, By(Grouping::kModule, options)));
  }
  if (options.base) {
    ASSIGN_OR_RETURN(build.diff_by_label, Changes(profiles, Grouping::kLabel, options));
  }
  if (options.base && build.by_item) {
    ASSIGN_OR_RETURN(build.diff_by_item, IfPossible(Changes(profiles, Grouping::kItem, options)));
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
  // A diff carries the diagnostics of both its sides.
  Diagnostics diagnostics =
      build.diff_by_label ? build.diff_by_label->diagnostics : build.by_label.diagnostics;
  ASSIGN_OR_RETURN(const std::string data, report::DataFor(build, diagnostics));
  const std::string title =
      options.title.empty() ? report::DefaultTitle(build.by_label) : options.title;
  RETURN_IF_ERROR(WritePage(
      "report.html",
      {{"title", EscapeMarkup(title)}, {"data", data}, {"flame", EscapeMarkup(flame_graph)}},
      sink));
  return diagnostics;
}

}  // namespace perfkit
