// The still picture of a flame graph. Where scripts run, assets/flame_graph.js draws over it.
#pragma once

#include <cstdint>
#include <string>

#include "base/text/json_writer.h"
#include "render/flame_frames.h"

namespace perfkit {

// In pixels, and handed to the script so that it draws alike.
struct FlameGeometry {
  static constexpr int kWidth = 1200;
  static constexpr int kMargin = 12;
  static constexpr int kRow = 18;
  static constexpr int kBaseline = 12;
  static constexpr int kPadding = 3;
  static constexpr double kCharacter = 6.65;  // Of the 11 px monospace font in flame_graph.css.
  static constexpr double kNarrowest = 0.5;
  static constexpr uint32_t kMostRows = 150;
};

struct FlamePicture {
  std::string legend;  // Markup, as is `frames`.
  std::string frames;
  int top = 0;  // Where the root's row starts.
  int height = 0;
};

FlamePicture DrawFlamePicture(const FlameFrames& graph);

// The fields of the object that the script draws from.
void WriteFlameData(JsonWriter& json, const FlameFrames& graph);

// "1.50 s, +25.00% from 1.20 s" in a differential graph, and else "1.50 s".
std::string DescribeCost(const FlameFrames& graph, const FlameFrames::Frame& frame);

}  // namespace perfkit
