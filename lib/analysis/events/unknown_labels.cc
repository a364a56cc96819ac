#include "analysis/events/unknown_labels.h"

#include "base/saturating.h"
#include "base/text/text.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "parsers/events/string_reader.h"

namespace perfkit {
namespace {

constexpr double kMostPercent = 2;  // Sound profiles leave up to about 1% unnamed.

}  // namespace

void UnknownLabelWatch::See(std::string_view profile_name, UnknownShare share,
                            Diagnostics& diagnostics) {
  ++count_;
  sum_.summed_self = SaturatingAdd(sum_.summed_self, share.summed_self);
  // A summary that was saved without its labels cannot be weighed, and keeps its verdict.
  if (share.unknown_self == 0) return;
  EraseDiagnostics(diagnostics, "unknown_labels");
  sum_.unknown_self = SaturatingAdd(sum_.unknown_self, share.unknown_self);
  if (share.unknown_self > worst_self_) {
    worst_self_ = share.unknown_self;
    worst_name_ = profile_name;
  }
}

void UnknownLabelWatch::AddDiagnosticTo(Diagnostics& diagnostics) const {
  const double percent = PercentOf(sum_.unknown_self, sum_.summed_self).value_or(0);
  if (percent <= kMostPercent) return;
  const std::string finding =
      Cat(Fixed(percent, 0), "% of the self time is under ", events::kUnknownText);
  diagnostics.push_back(Diagnose(
      "unknown_labels",
      count_ == 1 ? Cat(worst_name_, ": ", finding) : Cat(finding, ", most in ", worst_name_),
      "; a build that fails or is killed leaves many queries "
      "unnamed"));
}

}  // namespace perfkit
