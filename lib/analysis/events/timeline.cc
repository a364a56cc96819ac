#include "analysis/events/timeline.h"

#include <algorithm>

#include "base/saturating.h"
#include "base/text/text.h"
#include "model/diagnostic_codes.h"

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

Diagnostics Oddities::Describe(const events::Store& store, UnknownShare unknown) const {
  Diagnostics diagnostics = store.diagnostics;
  const auto add = [&](Code code, const Oddity& oddity, const char* what) {
    if (oddity.count == 0) return;
    diagnostics.push_back(Diagnose(code, store.name(), ": ", what, ": ",
                                   Counted(oddity.count, "event"), ", from event ",
                                   oddity.first_index));
  };
  add("reversed_intervals", reversed, "intervals that end before they start are left out");
  add("overlapping_intervals", overlapping,
      "intervals that overlap a later one on their thread are clipped where it starts");
  add("invalid_labels", invalid_label, "labels that refer to themselves read <invalid>");

  UnknownLabelWatch alone;
  alone.See(store.name(), unknown, diagnostics);
  alone.AddDiagnosticTo(diagnostics);
  return diagnostics;
}

}  // namespace perfkit
