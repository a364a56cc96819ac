#include "fuzz/results.h"

#include <algorithm>
#include <vector>

#include "base/saturating.h"
#include "base/text/text.h"
#include "fuzz/checks.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/site_summary.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/parsers/saved_summary.h"
#include "perfkit/render/flame_graph.h"
#include "perfkit/render/folded.h"

namespace perfkit::fuzz {
namespace {

void Print(const Document& document) {
  for (const Format format : {Format::kText, Format::kMarkdown, Format::kCsv}) {
    WrittenText([&](Sink& sink) { return WriteDocument(document, {format, 60}, sink); });
  }
}

void CheckSaving(const Summary& summary) {
  const std::string json = WrittenJson([&](Sink& sink) { return WriteSummaryJson(summary, sink); });
  const Summary again = Must(ReadSummaryJson(BorrowBytes(json)));
  Require(WrittenText([&](Sink& sink) { return WriteSummaryJson(again, sink); }) == json, json);
}

// Another run of the same build, which lacks a row and a crate.
Summary OtherRun(Summary summary) {
  summary.total_time /= 3;
  if (!summary.rows.empty()) summary.rows.erase(summary.rows.begin());
  if (!summary.crates.empty()) summary.crates.pop_back();
  return summary;
}

}  // namespace

void CheckSummary(const Summary& summary) {
  CheckSaving(summary);
  const Summary top = KeepTopRows(summary, {.top = 2, .percent_above = 1});
  Require(top.Totals().self_time == summary.Totals().self_time);
  Print(Describe(top));
  WrittenJson([&](Sink& sink) { return WriteSiteSummaryJson(ToSiteSummary(summary, 1.5), sink); });

  const std::vector<Summary> runs = {OtherRun(summary), summary};
  const Aggregate aggregate = Must(AggregateRuns(runs));
  Require(aggregate.total_time.max == summary.total_time);
  Print(Describe(aggregate));
  WrittenJson([&](Sink& sink) { return WriteAggregateJson(aggregate, sink); });

  const SummaryDiff diff = Must(Diff(runs[0], summary, {.top = 2}));
  Require(diff.total_time.Difference() >= 0);
  Print(Describe(diff));
  WrittenJson([&](Sink& sink) { return WriteDiffJson(diff, sink); });
}

void CheckCallTree(const CallTree& tree) {
  const std::string folded =
      WrittenText([&](Sink& sink) { return WriteFoldedStacks(tree, {}, sink); });
  uint64_t sum = 0;
  for (std::string_view rest = folded; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    sum = SaturatingAdd(sum, ParseNumber<uint64_t>(line.substr(line.rfind(' ') + 1)).value());
    rest.remove_prefix(line.size() + 1);
  }
  Require(sum == tree.InclusiveCosts().front(), folded);

  WrittenText([&](Sink& sink) { return WriteFlameGraph(tree, {.max_frames = 8}, sink); });
  CallTree base = tree;
  base.nodes.resize((tree.nodes.size() + 1) / 2);
  WrittenText([&](Sink& sink) { return WriteDifferentialFlameGraph(base, tree, {}, sink); });
}

void CheckCosts(const CostProfile& profile) {
  Print(Must(Describe(profile)));
  WrittenJson([&](Sink& sink) { return WriteCostsJson(profile, sink); });

  const absl::StatusOr<CostComparison> with_itself = CompareCosts(profile, profile);
  if (!Accepted(with_itself.status())) return;
  for (const CostComparison::Region& region : with_itself->regions) {
    Require(region.functions.empty(), "a profile differs from itself");
  }
  CostProfile base = profile;
  base.parts.resize((profile.parts.size() + 1) / 2);
  base.run.reset();
  std::ranges::reverse(base.functions);
  const absl::StatusOr<CostComparison> comparison = CompareCosts(base, profile, {{.limit = 1}});
  if (!Accepted(comparison.status())) return;
  Print(Must(Describe(*comparison)));
  WrittenJson([&](Sink& sink) { return WriteCostComparisonJson(*comparison, sink); });
}

}  // namespace perfkit::fuzz
