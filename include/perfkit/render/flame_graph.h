// A call tree as one self-contained SVG.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/call_tree.h"

namespace perfkit {

struct FlameGraphOptions {
  std::string title;  // Plain text. Empty for a default.
  // The file holds this many of the costliest frames, which bounds its size. The others still count
  // in their callers' widths. From 1.
  size_t max_frames = 40'000;
  Monitor monitor;
};

// Without scripts, as in an <img>, the SVG is a still picture. Opened on its own or in an <iframe>
// (`srcdoc` will do), it has hover details, zoom and search. A name always has the same colour.
absl::Status WriteFlameGraph(const CallTree& tree, const FlameGraphOptions& options, Sink& sink);

// Widths are those of `change`, and each frame's colour is how its cost differs from the same
// stack's in `base`. kFailedPrecondition if the units differ.
absl::Status WriteDifferentialFlameGraph(const CallTree& base, const CallTree& change,
                                         const FlameGraphOptions& options, Sink& sink);

}  // namespace perfkit
