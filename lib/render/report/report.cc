#include "perfkit/render/report.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/summary/summarize.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "model/diagnostic_codes.h"
#include "perfkit/analysis/call_tree.h"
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
  if (IsFaultOfInput(result.status()) && !absl::IsResourceExhausted(result.status()))
    return std::optional<T>();
  return result.status();
}

SummarizeOptions By(Grouping by, const ReportOptions& options) {
  return {.by = by, .threads = options.threads, .monitor = options.monitor};
}

absl::StatusOr<Grouped> ByLabel(const ProfileSet& profiles, const ReportOptions& options) {
  const SummarizeOptions by_label = By(Grouping::kLabel, options);
  Grouped grouped;
  if (options.base) {
    ASSIGN_OR_RETURN(const std::vector<Summary> base, SummarizeRuns(*options.base, by_label));
    ASSIGN_OR_RETURN(std::vector<Summary> runs, SummarizeRuns(profiles, by_label));
    ASSIGN_OR_RETURN(grouped.diff, DiffRuns(base, runs, {.top = kMostRows}));
    if (runs.size() == 1) return Grouped{std::move(runs.front()), std::move(grouped.diff)};
  }
  ASSIGN_OR_RETURN(grouped.summary, Summarize(profiles, by_label));
  return grouped;
}

// Naming items is the slowest step, so a build that is one run is not read again.
absl::StatusOr<SummaryDiff> DiffItems(const ProfileSet& profiles, const Build& build,
                                      const ReportOptions& options) {
  const SummarizeOptions by_item = By(Grouping::kItem, options);
  ASSIGN_OR_RETURN(const std::vector<Summary> base, SummarizeRuns(*options.base, by_item));
  if (build.by_label.diff->change_runs == 1) {
    return DiffRuns(base, {&build.by_item->summary, 1}, {.top = kMostRows});
  }
  ASSIGN_OR_RETURN(const std::vector<Summary> runs, SummarizeRuns(profiles, by_item));
  return DiffRuns(base, runs, {.top = kMostRows});
}

absl::StatusOr<Build> Analyse(const ProfileSet& profiles, const ReportOptions& options) {
  Build build;
  ASSIGN_OR_RETURN(build.by_label, ByLabel(profiles, options));
  constexpr std::array kFiner = {Grouping::kItem, Grouping::kModule};
  ASSIGN_OR_RETURN(auto finer,
                   IfPossible(SummarizeByEach(profiles, kFiner, By(Grouping::kItem, options))));
  if (!finer) return build;
  build.by_item = Grouped{std::move(finer->front())};
  build.by_module = Grouped{std::move(finer->back())};
  if (options.base) {
    ASSIGN_OR_RETURN(build.by_item->diff, IfPossible(DiffItems(profiles, build, options)));
  }
  return build;
}

void AddNew(Diagnostics& diagnostics, const Diagnostics& more) {
  for (const Diagnostic& diagnostic : more) {
    if (std::ranges::count(diagnostics, diagnostic) == 0) diagnostics.push_back(diagnostic);
  }
}

// Naming items reads more of a profile than the rest does, so it may skip one that the rest took.
Diagnostics DiagnosticsOf(const Build& build) {
  Diagnostics diagnostics = build.by_label.summary.diagnostics;
  if (build.by_label.diff) AddNew(diagnostics, build.by_label.diff->diagnostics);
  if (!build.by_item) return diagnostics;
  Diagnostics of_items = build.by_item->summary.diagnostics;
  if (build.by_item->diff) AddNew(of_items, build.by_item->diff->diagnostics);
  std::erase_if(of_items, [](const Diagnostic& each) { return !Code("skipped_file").IsOf(each); });
  AddNew(diagnostics, of_items);
  return diagnostics;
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
  const Summary& summary = build.by_label.summary;
  Diagnostics diagnostics = report::DiagnosticsOf(build);
  ASSIGN_OR_RETURN(const std::string data, report::DataFor(build, diagnostics));
  const std::string title = options.title.empty() ? report::DefaultTitle(summary) : options.title;
  RETURN_IF_ERROR(WritePage(
      "report.html",
      {{"title", EscapeMarkup(title)}, {"data", data}, {"flame", EscapeMarkup(flame_graph)}},
      sink));
  return diagnostics;
}

}  // namespace perfkit
