#include "perfkit/pgo/inspect.h"

#include <algorithm>

#include "base/containers.h"
#include "base/status.h"
#include "model/percent.h"
#include "parsers/elf/elf.h"
#include "pgo/inspect/counts.h"
#include "pgo/inspect/fit.h"
#include "pgo/merge/profile_kind.h"

namespace perfkit {
namespace {

MergeOptions ForMerging(const InspectOptions& options) {
  return {.tool = options.llvm_profdata,
          .environment = options.environment,
          .read = options.read,
          .program = options.program};
}

absl::StatusOr<uint64_t> FunctionsIn(const std::filesystem::path& program) {
  ASSIGN_OR_RETURN(SharedSource source, OpenFile(program));
  ASSIGN_OR_RETURN(const std::optional<elf::File> file, elf::File::Open(std::move(source)));
  ASSIGN_OR_RETURN(const uint64_t count, file ? file->CountFunctions() : 0);
  if (count == 0)
    return InFile(program.native(),
                  FailedPrecondition("this is no program or library with symbols"));
  return count;
}

}  // namespace

absl::StatusOr<ProfileOverview> InspectProfile(const Input& profile,
                                               const InspectOptions& options) {
  ProfileOverview overview;
  ASSIGN_OR_RETURN(const ProfileCounts counts,
                   pgo::ReadProfileCounts(profile, ForMerging(options), overview.diagnostics));
  overview.total_count = counts.Total();
  uint64_t counters = 0;
  uint64_t idle = 0;
  for (const FunctionCounts& function : counts.functions) {
    counters += function.counters.size();
    idle += std::ranges::count(function.counters, 0);
    if (const uint64_t count = function.Total(); count > 0)
      overview.functions.push_back(
          {"", function.symbol, count, *PercentOf(count, overview.total_count)});
  }
  std::ranges::sort(overview.functions, [](const auto& a, const auto& b) {
    return std::tie(b.count, a.symbol) < std::tie(a.count, b.symbol);
  });
  std::vector<ProfiledFunction*> functions(overview.functions.size());
  std::ranges::transform(overview.functions, functions.begin(),
                         [](ProfiledFunction& each) { return &each; });
  RETURN_IF_ERROR(pgo::Demangle(functions, options.environment, options.read));

  if (counts.lists_all) {
    overview.function_count = counts.functions.size();
    overview.counters_reached = PercentOf(counters - idle, counters);
  } else if (!options.program.empty()) {
    ASSIGN_OR_RETURN(overview.function_count, FunctionsIn(options.program));
  }
  overview.functions_reached = PercentOf(functions.size(), overview.function_count.value_or(0));
  overview.unknown_targets = PercentOf(counts.calls.unknown, counts.calls.all);
  Append(overview.diagnostics, pgo::UnknownTargetsWarning(counts.calls));
  return overview;
}

absl::StatusOr<ProfileComparison> CompareProfiles(const Input& base, const Input& change,
                                                  const InspectOptions& options,
                                                  std::optional<double> max_stale) {
  ProfileComparison comparison;
  ASSIGN_OR_RETURN(const ProfileCounts before,
                   pgo::ReadProfileCounts(base, ForMerging(options), comparison.diagnostics));
  ASSIGN_OR_RETURN(const ProfileCounts after,
                   pgo::ReadProfileCounts(change, ForMerging(options), comparison.diagnostics));
  if (before.lists_all != after.lists_all)
    return FailedPrecondition(
        "one profile is LLVM's and the other BOLT's, so they count different things");
  comparison.overlap = pgo::OverlapOf(before, after);
  if (!after.lists_all) {
    if (!max_stale) return comparison;
    return FailedPrecondition(
        "the gate cannot judge BOLT's profiles, which do not tell a function that changed from one "
        "that ran otherwise; "
        "llvm-bolt's --stale-threshold does that for a program");
  }
  comparison.stale = pgo::StalenessOf(before, pgo::ShapesIn(after));
  RETURN_IF_ERROR(pgo::NameFunctions(*comparison.stale, options.environment, options.read));
  if (max_stale) {
    ASSIGN_OR_RETURN(comparison.gates,
                     pgo::JudgeStaleness(*comparison.stale, *max_stale, comparison.diagnostics));
  }
  return comparison;
}

}  // namespace perfkit
