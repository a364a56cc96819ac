// The traces of clang and lld, in every grouping.

#include "fuzz/checks.h"
#include "fuzz/results.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/explain.h"
#include "perfkit/analysis/summarize.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  auto profile = Profile::Read(BorrowBytes(input), {.limits = kSmallLimits});
  if (!Accepted(profile.status())) {
    profile = Profile::Read(BorrowBytes(input), {.recover = true, .limits = kSmallLimits});
    if (!Accepted(profile.status())) return;
    Require(!profile->diagnostics().empty(), "recovery must say what it left out");
  }
  const absl::StatusOr<Summary> by_label = Summarize(*profile);
  if (!Accepted(by_label.status()) || by_label->compiler != "clang") return;
  for (const Diagnostic& diagnostic : by_label->diagnostics)
    Require(!diagnostic.code.ends_with("_intervals"), "imported intervals nest");
  for (const Grouping by : {Grouping::kHeader, Grouping::kTemplate, Grouping::kItem,
                            Grouping::kModule, Grouping::kGeneric, Grouping::kFile}) {
    const absl::StatusOr<Summary> summary = Summarize(*profile, {.by = by});
    if (!Accepted(summary.status())) return;
    Require(summary->Totals().self_time == by_label->Totals().self_time, NameOf(by));
    CheckSummary(*summary);
  }
  CheckCallTree(Must(BuildCallTree(*profile)));
  Accepted(Explain(*profile).status());
}

}  // namespace perfkit::fuzz
