#include "analysis/summary/collectors.h"

namespace perfkit {

void Collector::TakeLatestRecordingOnly() {
  const auto& builds = set_->builds();
  if (builds.size() > 1 && !builds.back()->run_id.empty()) only_ = builds.back().get();
}

absl::Status Collector::Read(const std::vector<Collector*>& collectors, size_t threads,
                             const Monitor& monitor) {
  const ProfileSet& set = *collectors.front()->set_;
  Wanted wanted;
  for (Collector* collector : collectors) collector->AddTo(wanted);

  // Wrapped, so that the collectors and not ForEachMember decide what to skip.
  struct Outcome {
    absl::StatusOr<MemberAnalysis> member;
  };
  const auto analyse = [&](size_t index, const Monitor& member_monitor) {
    return Outcome{AnalyseMember(set, index, wanted, member_monitor)};
  };
  const auto collect = [&](size_t index, Outcome outcome) {
    for (Collector* each : collectors) {
      const bool is_of_another =
          each->only_ != nullptr && outcome.member.ok() &&
          (!outcome.member->place || outcome.member->place->build != each->only_);
      if (!each->status_.ok() || is_of_another) continue;
      each->status_ = outcome.member.ok() ? each->Take(index, *outcome.member)
                                          : each->skipped_.Skip(index, outcome.member.status());
    }
    return collectors.front()->status_;
  };
  return ForEachMember<Outcome>(set, {threads, analyse, collect}, monitor).status();
}

}  // namespace perfkit
