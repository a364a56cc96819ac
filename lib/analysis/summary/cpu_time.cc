#include "analysis/summary/cpu_time.h"

#include <algorithm>
#include <map>

#include "base/containers.h"
#include "base/text/text.h"
#include "model/cache_warnings.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

uint64_t CpuTimeWithLink(const StepPlace& place) {
  const size_t next = place.index + 1;
  return place.step().cpu_time +
         (place.build->ContinuesRun(next) ? place.build->steps[next].cpu_time : 0);
}

bool Left(const RecordedStep& step, const Profile& profile) {
  if (!step.profile) return false;
  if (step.profile->start_time == 0) return step.profile->file == profile.name();
  return profile.metadata() && step.profile->start_time == profile.metadata()->start_time &&
         step.profile->process_id == profile.metadata()->process_id;
}

}  // namespace

std::optional<StepPlace> FindStep(const ProfileSet& set, const Profile& profile) {
  for (const auto& build : set.builds()) {
    const auto found =
        std::ranges::find_if(build->steps, [&](auto& step) { return Left(step, profile); });
    if (found != build->steps.end())
      return StepPlace{build.get(), static_cast<size_t>(found - build->steps.begin())};
  }
  return std::nullopt;
}

bool Selection::Takes(const CrateRules& rules, const CrateRun& run) const {
  const auto means_it = [&](const std::string& name) { return rules.is_called(run, name); };
  return (!own || run.is_own) && (run_id.empty() || run.run_id == run_id) &&
         (crates.empty() || std::ranges::any_of(crates, means_it));
}

CrateRun RunOf(const RecordedBuild& build, const RecordedStep& step) {
  CrateRun run{.crate = step.crate, .package = step.package, .is_own = step.is_own};
  if (build.is_cargos()) std::ranges::replace(run.package, '-', '_');
  return run;
}

void MarkWaiting(const Dialect& dialect, Summary& summary) {
  for (SummaryRow& row : summary.rows) {
    row.waiting_time =
        dialect.IsWaiting(row.label) ? row.self_time : std::min(row.self_time, row.blocked_time);
  }
}

void CountCpuTime(const std::optional<StepPlace>& place, Summary& summary) {
  if (!summary.unit.is_time()) return;
  std::vector<uint64_t> work;
  work.reserve(summary.rows.size());
  for (const SummaryRow& row : summary.rows) work.push_back(WorkOf(row));
  if (place && !place->build->run_id.empty()) work = Apportion(CpuTimeWithLink(*place), work);
  summary.cpu_time = summary.remainder ? summary.remainder->cpu_time : 0;
  for (size_t row = 0; row < work.size(); ++row) {
    summary.rows[row].cpu_time = work[row];
    summary.cpu_time = SaturatingAdd(*summary.cpu_time, work[row]);
  }
  summary.is_cpu_time_estimated = !place || place->step().is_cpu_time_estimated;
  if (summary.crates.size() == 1) summary.crates.front().cpu_time = *summary.cpu_time;
}

Diagnostic LostProfiles(size_t held, size_t profiles) {
  return Diagnose("missing_profiles", "the build lacks ", profiles - held, " of its ",
                  Counted(profiles, "profile"), ", so what the compiler did there is unknown");
}

void AddStepsOutsideCompiler(const ProfileSet& set, const Selection& selection, Summary& summary) {
  if (!summary.cpu_time) return;
  const CrateRules& rules = *DialectOf(summary).crates;
  std::map<std::string, uint64_t> times;
  for (const auto& build : set.builds()) {
    if (build->run_id.empty())
      continue;  // ninja's log is of its latest build, and the traces of any.
    std::map<std::string, uint64_t> outside;
    ptrdiff_t profiles = 0;
    uint64_t rest = build->cpu_time;
    for (size_t index = 0; index < build->steps.size(); ++index) {
      const RecordedStep& step = build->steps[index];
      rest = SaturatingSubtract(rest, step.cpu_time);
      if (step.is_fresh() || build->ContinuesRun(index)) continue;
      if (!Selection{selection.own, selection.crates}.Takes(rules, RunOf(*build, step))) continue;
      if (step.profile) ++profiles;
      if (!step.profile) outside[step.name] = CpuTimeWithLink({build.get(), index});
    }
    const auto held = std::ranges::count(summary.crates, build->run_id, &CrateRun::run_id);
    // Both sides of a gate may lack the same files, and then no comparison of them notices.
    if (held > 0) Append(summary.diagnostics, CachedFilesWarning(*build));
    if (held > 0 && held < profiles) summary.diagnostics.push_back(LostProfiles(held, profiles));
    // Part of a build is no measure of it, so no gate may judge its CPU time.
    summary.is_cpu_time_estimated |= held > 0 && held != profiles;
    if (held == 0 || held != profiles) continue;
    if (!selection.narrows()) outside[Cat(build->tool, " and the rest")] = rest;
    for (const auto& [name, time] : outside) times[name] = SaturatingAdd(times[name], time);
  }
  for (const auto& [name, time] : times) {
    summary.outside_compiler.push_back({name, time});
    summary.cpu_time = SaturatingAdd(*summary.cpu_time, time);
  }
}

}  // namespace perfkit
