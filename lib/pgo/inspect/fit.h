// How well a profile fits some code, and how alike two profiles are.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/profile_counts.h"
#include "perfkit/pgo/inspect.h"

namespace perfkit::pgo {

// In percent. Less is no reason to warn.
inline constexpr double kNotableStaleness = 1;

// The functions of some code, by symbol. Several programs may each have a `main`.
using Shapes = std::map<std::string, std::set<uint64_t>>;

Shapes ShapesIn(const ProfileCounts& counts);

// Its functions have no names yet.
Staleness StalenessOf(const ProfileCounts& profile, const Shapes& code);
absl::Status NameFunctions(Staleness& stale, const Environment& environment,
                           const ReadOptions& options);

double OverlapOf(const ProfileCounts& base, const ProfileCounts& change);

// "12.30% of the profile's counts no longer fit, most of all in main (9.10%) and ..."
std::string InWords(const Staleness& stale);
absl::StatusOr<std::vector<GateResult>> JudgeStaleness(const Staleness& stale, double limit,
                                                       const Diagnostics& diagnostics);

}  // namespace perfkit::pgo
