#include "analysis/events/each_member.h"

#include "base/containers.h"
#include "model/diagnostic_codes.h"
#include "model/recorded_build.h"

namespace perfkit {

absl::Status SkippedMembers::Skip(size_t index, const absl::Status& status) {
  if (set_->size() == 1 || !IsFaultOfInput(status)) return status;
  if (absl::IsResourceExhausted(status)) over_limit_.Update(InFile(set_->NameOf(index), status));
  diagnostics_.push_back(Diagnose("skipped_file", "skipped ", InFile(set_->NameOf(index), status)));
  return absl::OkStatus();
}

absl::StatusOr<Diagnostics> SkippedMembers::Finish() && {
  if (set_->size() == 0 && !set_->builds().empty())
    return NotFound(
        "the build has no ",
        set_->builds().back()->is_cargos() ? "self-profile" : "trace, which only clang writes",
        "; `explain` shows its steps");
  if (set_->size() == 0) return InvalidArgument("the set of profiles is empty");
  if (diagnostics_.size() < set_->size()) {
    Append(diagnostics_, set_->diagnostics());
    return std::move(diagnostics_);
  }
  const std::string none = Cat("none of the ", set_->size(), " profiles can be read; ");
  if (!over_limit_.ok()) return Reworded(over_limit_, Prose(none, over_limit_));
  return DataLoss(none, Quoted(diagnostics_.front()));
}

absl::Status CheckSameUnit(const Unit& expected, const Unit& found, std::string_view name) {
  if (found == expected) return absl::OkStatus();
  const auto what = [](const Unit& unit) { return unit.is_time() ? "wall time" : unit.name; };
  return FailedPrecondition(name, " counts ", what(found), ", which cannot be set against ",
                            what(expected), "; record both with the same counter");
}

absl::Status CheckSameCompiler(std::string_view expected, std::string_view found,
                               std::string_view name) {
  if (found == expected) return absl::OkStatus();
  return FailedPrecondition(name, " is of ", found, ", whose work cannot be set against that of ",
                            expected);
}

}  // namespace perfkit
