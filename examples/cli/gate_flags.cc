#include "gate_flags.h"

namespace perfkit::cli {

void GateFlags::Declare(Arguments& arguments, const std::string& measures,
                        const std::string& part) {
  const auto add = [this](Gate::Kind kind) {
    return
        [this, kind](const std::string& text) { gates_.push_back(Must(Gate::Parse(text, kind))); };
  };
  arguments.Custom("--fail-above", "[MEASURE=]PERCENT", add(Gate::Kind::kPercent),
                   "Exit with 3 if " + measures + " grows by more; may repeat");
  arguments.Custom("--fail-above-count", "[MEASURE=]N", add(Gate::Kind::kCount),
                   "The same, for growth by more than a count");
  arguments.Flag("--require-verdict", require_verdict_, "Exit with 1 if a gate is inconclusive");
  arguments.Option("--removed", "NAME", removed_,
                   "A " + part + " that the change removed, so that the gate does not miss it");
}

ExitStatus GateFlags::Conclude(Console& console, std::span<const GateResult> results) const {
  if (require_verdict_) Must(RequireVerdict(results));
  return ExitStatusFor(console, results);
}

ExitStatus ExitStatusFor(Console& console, std::span<const GateResult> results) {
  for (const GateResult& result : results) {
    if (result.verdict == GateVerdict::kPassed) continue;
    console.Say("gate " + std::string(NameOf(result.verdict)) + ": " + result.message);
  }
  return VerdictOf(results) == GateVerdict::kTripped ? ExitStatus::kGateTripped : ExitStatus::kDone;
}

}  // namespace perfkit::cli
