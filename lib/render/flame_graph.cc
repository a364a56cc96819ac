#include "perfkit/render/flame_graph.h"

#include <string>

#include "analysis/events/each_member.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "perfkit/base/quantity.h"
#include "render/flame_frames.h"
#include "render/flame_picture.h"
#include "render/page.h"
#include "render/tree_shape.h"

namespace perfkit {
namespace {

std::string Subtitle(const FlameFrames& graph) {
  const FlameFrames::Frame& root = graph.frames.front();
  std::string text = Cat(graph.unit.is_time() ? "Time" : "Total", ": ", DescribeCost(graph, root));
  if (graph.unit.is_time() && !graph.is_differential) {
    text += Cat(" (", FormatCount(root.cost.total), " ns), summed over threads");
  }
  if (graph.omitted > 0) {
    text += Cat(" · ", Counted(graph.omitted, "small frame"), " left out");
  }
  return text;
}

absl::Status Write(const FlameFrames& graph, const FlameGraphOptions& options, Sink& sink) {
  RETURN_IF_ERROR(options.monitor.Check());
  const FlamePicture picture = DrawFlamePicture(graph);
  ASSIGN_OR_RETURN(const std::string data,
                   PageData([&](JsonWriter& json) { WriteFlameData(json, graph); }));
  const char* usual_title = graph.is_differential ? "Differential flame graph" : "Flame graph";
  return WritePage("flame_graph.svg",
                   {{"title", EscapeMarkup(options.title.empty() ? usual_title : options.title)},
                    {"subtitle", EscapeMarkup(Subtitle(graph))},
                    {"width", Cat(FlameGeometry::kWidth)},
                    {"height", Cat(picture.height)},
                    {"margin", Cat(FlameGeometry::kMargin)},
                    {"top", Cat(picture.top)},
                    {"legend", picture.legend},
                    {"frames", picture.frames},
                    {"data", data}},
                   sink);
}

absl::Status Check(const CallTree& tree, const FlameGraphOptions& options) {
  if (options.max_frames == 0) return InvalidArgument("max_frames must be at least 1");
  return CheckTree(tree);
}

}  // namespace

absl::Status WriteFlameGraph(const CallTree& tree, const FlameGraphOptions& options, Sink& sink) {
  RETURN_IF_ERROR(Check(tree, options));
  return Write(PlainFrames(tree, {options.max_frames}), options, sink);
}

absl::Status WriteDifferentialFlameGraph(const CallTree& base, const CallTree& change,
                                         const FlameGraphOptions& options, Sink& sink) {
  RETURN_IF_ERROR(Check(base, options));
  RETURN_IF_ERROR(Check(change, options));
  RETURN_IF_ERROR(CheckSameUnit(change.unit, base.unit, "the base"));
  return Write(DifferentialFrames(base, change, {options.max_frames}), options, sink);
}

}  // namespace perfkit
