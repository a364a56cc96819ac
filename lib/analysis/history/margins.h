// How far each of many series may move from one commit to the next by chance.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace perfkit::history {

struct Past {
  std::vector<double> values;  // The base's is the last. Never empty.
  bool is_exact = false;       // As for FindMoves.
};

struct Expectation {
  double value = 0;  // The base's, or the median of the latest if the base is in line with those.
  // In the series' unit. Unknown if the past is too short.
  std::optional<double> margin;
};

// One for each series. If nothing changed, then all of them together stay within their margins in
// at least 19 commits of 20.
std::vector<Expectation> Expect(std::span<const Past> pasts);

}  // namespace perfkit::history
