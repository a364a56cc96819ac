// Turns the time of a compiler's threads into CPU time.
//
// Threads wait for one another, and for a processor when there are too few. The first shows in the
// labels. The second does not, so the work is scaled to what `record` measured.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "model/recorded_build.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

// A step of one of a set's builds.
struct StepPlace {
  const RecordedBuild* build = nullptr;
  size_t index = 0;

  const RecordedStep& step() const { return build->steps[index]; }
};

// The step that left a profile.
std::optional<StepPlace> FindStep(const ProfileSet& set, const Profile& profile);

// Which runs of the compiler to take. An empty one takes all.
struct Selection {
  bool own = false;
  std::vector<std::string> crates;
  std::string run_id;

  bool narrows() const { return own || !crates.empty(); }
  bool Takes(const CrateRules& rules, const CrateRun& run) const;
};

// As much of a CrateRun as a Selection looks at.
CrateRun RunOf(const RecordedBuild& build, const RecordedStep& step);

// Fills in each row's `waiting_time`, in a summary by label.
void MarkWaiting(const Dialect& dialect, Summary& summary);

// For the summary of one profile, whose rows have their `waiting_time`. Without a step that
// `record` timed, its work is the estimate.
void CountCpuTime(const std::optional<StepPlace>& place, Summary& summary);

// The warning for a recording that has only `held` of its build's profiles.
Diagnostic LostProfiles(size_t held, size_t profiles);

// For each of the set's builds that `summary` has all the selected profiles of.
void AddStepsOutsideCompiler(const ProfileSet& set, const Selection& selection, Summary& summary);

}  // namespace perfkit
