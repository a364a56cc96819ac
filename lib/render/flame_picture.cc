#include "render/flame_picture.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/text/escape.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

using Geometry = FlameGeometry;

constexpr int kHeaderHeight = 62;
constexpr int kLegendHeight = 26;
constexpr int kFooterHeight = 34;
// The script draws narrower frames. In a still picture they cost more bytes than they tell.
constexpr double kNarrowestStill = 1;
constexpr size_t kShortestLabel = 3;

// The start of `name`, as much as fits in a frame, or of a path its last part.
std::string LabelFor(std::string_view name, double width) {
  const auto room =
      static_cast<size_t>(std::max(0.0, width - (2 * Geometry::kPadding)) / Geometry::kCharacter);
  if (room < kShortestLabel) return "";
  if (DisplayWidth(name) > room && name.find(' ') == std::string_view::npos)
    name.remove_prefix(name.substr(0, name.size() - 1).rfind('/') + 1);
  if (DisplayWidth(name) <= room) return std::string(name);

  std::string label;
  for (size_t used = 1; !name.empty();) {
    std::string character;
    AppendCharacter(character, TakeCharacter(name));
    used += DisplayWidth(character);
    if (used > room) break;
    label += character;
  }
  return label + "…";
}

// Faster than Fixed, which shows when there are thousands of frames.
std::string Pixels(double value) {
  const int64_t tenths = std::llround(value * 10);
  return Cat(tenths / 10, ".", tenths % 10);
}

std::string DrawFrame(const FlameFrames& graph, const FlameFrames::Frame& frame, double x,
                      double width) {
  const std::string& name = graph.names[frame.name];
  const int y = static_cast<int>(frame.depth) * Geometry::kRow;
  const double percent = 100 * width / (Geometry::kWidth - (2 * Geometry::kMargin));
  std::string markup = Cat("<g><title>", EscapeMarkup(Cat(name, " (", DescribeCost(graph, frame))),
                           ", ", FormatPercent(percent), " of all)</title><rect x=\"", Pixels(x),
                           "\" y=\"", y, "\" width=\"", Pixels(width), "\" height=\"",
                           Geometry::kRow - 1, "\" fill=\"", graph.palette[frame.colour], "\"/>");
  if (const std::string label = LabelFor(name, width); !label.empty()) {
    markup += Cat("<text x=\"", Pixels(x + Geometry::kPadding), "\" y=\"", y + Geometry::kBaseline,
                  "\">", EscapeMarkup(label), "</text>");
  }
  return markup + "</g>\n";
}

std::string StepLabel(size_t colour) {
  const size_t middle = kChangeSteps.size();
  if (colour == middle) return "same";
  return colour < middle ? Cat("−", kChangeSteps[middle - colour - 1], "%")
                         : Cat("+", kChangeSteps[colour - middle - 1], "%");
}

std::string DrawLegend(const FlameFrames& graph) {
  constexpr int kSwatch = 46;
  std::string markup;
  int x = Geometry::kMargin;
  for (size_t colour = 0; colour < graph.palette.size(); ++colour, x += kSwatch) {
    markup +=
        Cat("<rect x=\"", x, "\" width=\"", kSwatch - 1, "\" height=\"", Geometry::kRow - 1,
            "\" fill=\"", graph.palette[colour], R"("/><text class="step" x=")", x + (kSwatch / 2),
            "\" y=\"", Geometry::kBaseline, "\">", StepLabel(colour), "</text>\n");
  }
  return Cat(R"(<g id="legend" transform="translate(0 )", kHeaderHeight - 2, ")\">\n", markup,
             R"(<text class="quiet" x=")", x + 8, "\" y=\"", Geometry::kBaseline + 1,
             "\">Change from the base, callees included: blue costs less, red costs more or is "
             "new</text></g>");
}

void WriteGeometry(JsonWriter& json) {
  json.Field("margin", FlameGeometry::kMargin);
  json.Field("row", FlameGeometry::kRow);
  json.Field("baseline", FlameGeometry::kBaseline);
  json.Field("padding", FlameGeometry::kPadding);
  json.Field("character", FlameGeometry::kCharacter);
  json.Field("narrowest", FlameGeometry::kNarrowest);
  json.Field("mostRows", FlameGeometry::kMostRows);
}

}  // namespace

void WriteFlameData(JsonWriter& json, const FlameFrames& graph) {
  const auto value = [&](std::string_view text) { json.Value(text); };
  json.Field("unit", graph.unit.name);
  json.Field("omitted", graph.omitted);
  json.Field("isDifferential", graph.is_differential);
  json.Key("geometry").Object([&] { WriteGeometry(json); });
  json.Key("palette").Array(graph.palette, value);
  json.Key("steps").Array([&] {
    for (size_t colour = 0; graph.is_differential && colour < graph.palette.size(); ++colour)
      json.Value(StepLabel(colour));
  });
  json.Key("names").Array(graph.names, value);
  json.Key("frames").Array(graph.frames, [&](const FlameFrames::Frame& frame) {
    json.Array([&] {
      for (const uint32_t index : {frame.depth, frame.name, frame.colour}) json.Value(index);
      json.Value(frame.cost.total);
      json.Value(frame.cost.self);
      if (!graph.is_differential) return;
      json.Value(frame.base.total);
      json.Value(frame.base.self);
    });
  });
}

std::string DescribeCost(const FlameFrames& graph, const FlameFrames::Frame& frame) {
  std::string cost = graph.unit.Format(frame.cost.total);
  if (!graph.is_differential) return cost;
  const std::optional<double> change = PercentChange(frame.base.total, frame.cost.total);
  if (!change) return cost + ", none in the base";
  return Cat(cost, ", ", *change < 0 ? "−" : "+", FormatPercent(std::abs(*change)), " from ",
             graph.unit.Format(frame.base.total));
}

FlamePicture DrawFlamePicture(const FlameFrames& graph) {
  FlamePicture picture{.top = kHeaderHeight};
  if (graph.is_differential) {
    picture.legend = DrawLegend(graph);
    picture.top += kLegendHeight;
  }

  constexpr double kFull = Geometry::kWidth - (2 * Geometry::kMargin);
  const double scale = kFull / std::max(1.0, static_cast<double>(graph.frames[0].cost.total));
  std::vector<double> next_x(Geometry::kMostRows + 1, Geometry::kMargin);
  uint32_t rows = 0;
  for (const FlameFrames::Frame& frame : graph.frames) {
    if (frame.depth >= Geometry::kMostRows) continue;
    const double width = frame.depth == 0 ? kFull : static_cast<double>(frame.cost.total) * scale;
    const double x = next_x[frame.depth + 1] = next_x[frame.depth];
    next_x[frame.depth] += width;
    if (width < kNarrowestStill) continue;
    picture.frames += DrawFrame(graph, frame, x, width);
    rows = std::max(rows, frame.depth + 1);
  }
  picture.height = picture.top + (static_cast<int>(rows) * Geometry::kRow) + kFooterHeight;
  return picture;
}

}  // namespace perfkit
