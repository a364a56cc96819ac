#include "perfkit/render/report.h"

#include "base/status.h"
#include "base/text/escape.h"
#include "perfkit/render/flame_graph.h"
#include "render/page.h"
#include "render/report/page_data.h"

namespace perfkit {
namespace {

constexpr size_t kMostFrames = 20'000;

absl::StatusOr<std::string> FlameGraph(const BuildAnalysis& build, const Monitor& monitor) {
  if (!build.tree) return std::string();
  const FlameGraphOptions options{.max_frames = kMostFrames, .monitor = monitor};
  StringSink svg;
  RETURN_IF_ERROR(build.base_tree
                      ? WriteDifferentialFlameGraph(*build.base_tree, *build.tree, options, svg)
                      : WriteFlameGraph(*build.tree, options, svg));
  return svg.Take();
}

std::string DefaultTitle(const Summary& summary) {
  if (summary.crates.size() == 1) return Cat("Compile time of ", summary.crates.front().label);
  return "Where this build's time went";
}

}  // namespace

absl::StatusOr<Diagnostics> WriteReport(const ProfileSet& profiles, const ReportOptions& options,
                                        Sink& sink) {
  ASSIGN_OR_RETURN(const BuildAnalysis build,
                   AnalyseBuild(profiles, {.base = options.base ? &*options.base : nullptr,
                                           .top = report::kMostRows,
                                           .threads = options.threads,
                                           .monitor = options.monitor}));
  ASSIGN_OR_RETURN(const std::string flame_graph, FlameGraph(build, options.monitor));
  ASSIGN_OR_RETURN(const std::string data, report::DataFor(build));
  const std::string title =
      options.title.empty() ? DefaultTitle(build.by_label.summary) : options.title;
  RETURN_IF_ERROR(WritePage(
      "report.html",
      {{"title", EscapeMarkup(title)}, {"data", data}, {"flame", EscapeMarkup(flame_graph)}},
      sink));
  return build.diagnostics;
}

}  // namespace perfkit
