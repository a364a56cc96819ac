#include "analysis/timeline.h"

#include <algorithm>

#include "base/saturating.h"
#include "base/text.h"
#include "parsers/measureme/string_reader.h"

namespace perfkit {

uint64_t Timeline::SummedSpans() const {
  uint64_t sum = 0;
  for (const ThreadSpan& span : threads) sum = SaturatingAdd(sum, span.end - span.start);
  return sum;
}

uint64_t Timeline::SummedSelf() const {
  uint64_t sum = 0;
  for (const ThreadSpan& span : threads) sum = SaturatingAdd(sum, span.busy);
  return sum;
}

uint64_t Timeline::Start() const {
  return threads.empty() ? 0 : std::ranges::min(threads, {}, &ThreadSpan::start).start;
}

uint64_t Timeline::End() const {
  return threads.empty() ? 0 : std::ranges::max(threads, {}, &ThreadSpan::end).end;
}

Diagnostics Oddities::Describe(const measureme::File& file, uint64_t summed_self) const {
  Diagnostics diagnostics = file.diagnostics;
  const auto add = [&](const char* code, const Oddity& oddity, const char* what) {
    if (oddity.count == 0) return;
    diagnostics.push_back(
        {.code = code,
         .message = Cat(file.name(), ": ", what, ": ", Counted(oddity.count, "event"),
                        ", from event ", oddity.first_index)});
  };
  add("reversed_intervals", reversed, "intervals that end before they start are left out");
  add("overlapping_intervals", overlapping,
      "intervals that overlap a later one on their thread are clipped where it starts");
  add("invalid_labels", invalid_label, "labels that refer to themselves read <invalid>");

  // Sound profiles leave up to about 1% unnamed.
  constexpr double kMostUnnamedPercent = 2;
  const double unnamed = 100 * static_cast<double>(unknown_self) /
                         static_cast<double>(std::max<uint64_t>(summed_self, 1));
  if (unnamed > kMostUnnamedPercent) {
    diagnostics.push_back(
        {.code = "unknown_labels",
         .message = Cat(file.name(), ": ", Fixed(unnamed, 0), "% of the self time is under ",
                        measureme::kUnknownText,
                        "; a build that fails or is killed leaves many queries unnamed")});
  }
  return diagnostics;
}

}  // namespace perfkit
