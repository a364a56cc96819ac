#include "parsers/clang/nesting.h"

#include <algorithm>
#include <tuple>

namespace perfkit::clang {
namespace {

constexpr uint64_t kRounding = 1000;

struct Placed {
  Span span;
  size_t depth = 0;
};

std::vector<Placed> WithoutOverlaps(const std::vector<Span>& parents_first) {
  struct Open {
    Span span;
    uint64_t end = 0;  // No later than its parent's.
  };
  std::vector<Placed> placed;
  placed.reserve(parents_first.size());
  std::vector<Open> stack;
  const auto close = [&] {
    placed.push_back({stack.back().span, stack.size() - 1});
    stack.pop_back();
  };
  for (Span span : parents_first) {
    while (!stack.empty() &&
           (stack.back().span.thread != span.thread || stack.back().end <= span.start)) {
      close();
    }
    while (!stack.empty() && span.end > stack.back().span.end + kRounding) {
      if (span.is_pair && !stack.back().span.is_pair) {
        stack.back().span.end = span.start;
        close();
      } else {
        span.end = stack.back().end;
      }
    }
    stack.push_back({span, stack.empty() ? span.end : std::min(span.end, stack.back().end)});
  }
  while (!stack.empty()) close();
  return placed;
}

}  // namespace

std::vector<Span> Nested(std::vector<Span> spans) {
  // Of two that coincide, the later in the file is the parent.
  std::ranges::reverse(spans);
  std::ranges::stable_sort(spans, [](const Span& a, const Span& b) {
    return std::tie(a.thread, a.start, b.end) < std::tie(b.thread, b.start, a.end);
  });
  const std::vector<Placed> placed = WithoutOverlaps(spans);

  // By depth: the stretch that is left for the children of the span that is open above it.
  struct Room {
    uint64_t start = 0;
    uint64_t end = UINT64_MAX;
  };
  std::vector<Room> rooms(1);
  for (size_t index = placed.size(); index-- > 0;) {
    auto [span, depth] = placed[index];
    rooms.resize(depth + 1);
    if (Room& room = rooms.back(); depth > 0) {
      const uint64_t length = span.end - span.start;
      span.end = std::clamp(span.end, room.start, room.end);
      room.end = span.start = span.end - std::min(length, span.end - room.start);
    }
    rooms.push_back({span.start, span.end});
    spans[index] = span;
  }
  return spans;
}

}  // namespace perfkit::clang
