// Makes a trace's intervals nest, as the event store needs them to.
#pragma once

#include <cstdint>
#include <vector>

namespace perfkit::clang {

struct Span {
  uint64_t event_id = 0;
  uint64_t start = 0;
  uint64_t end = 0;
  uint32_t thread = 0;
  // Written as a begin and an end, as headers are. These nest among themselves only, since the
  // parser has read past the end of a header by the time it is done with the last declaration.
  bool is_pair = false;
};

// Takes spans in the order of the file, and returns them with children before their parent.
//
// Pairs keep their length, and a span that partly overlaps one is cut short. A child that rounding
// lets end a microsecond late is moved, so that it keeps its length too.
std::vector<Span> Nested(std::vector<Span> spans);

}  // namespace perfkit::clang
