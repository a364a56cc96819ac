// Analyses the members of a ProfileSet, with its rule that a bad one is named and skipped.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/threads/parallel.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

// Keeps account of the members that were skipped.
class SkippedMembers {
 public:
  explicit SkippedMembers(const ProfileSet& set) : set_(&set) {}

  // OK if the work can go on without this member.
  absl::Status Skip(size_t index, const absl::Status& status);

  // With the set's own diagnostics. An error if no member is left.
  absl::StatusOr<Diagnostics> Finish() &&;

 private:
  const ProfileSet* set_;
  Diagnostics diagnostics_;
  absl::Status over_limit_;  // The first such error.
};

template <typename Result>
struct MemberWork {
  size_t threads = 0;  // As for ThreadCount.
  // On any thread. An error skips the member.
  std::function<absl::StatusOr<Result>(size_t index, const Monitor&)> analyse;
  // On the caller's thread, in the set's order. An error ends the work.
  std::function<absl::Status(size_t index, Result)> collect;
};

// Only a few results are in memory at a time. Returns the diagnostics for skipped members.
template <typename Result>
absl::StatusOr<Diagnostics> ForEachMember(const ProfileSet& set, const MemberWork<Result>& work,
                                          const Monitor& monitor) {
  // A lone member runs on the caller's thread, and reports its own progress.
  const Monitor member_monitor = set.size() == 1 ? monitor : monitor.Silent();
  SkippedMembers skipped(set);
  std::vector<std::unique_ptr<absl::StatusOr<Result>>> results(set.size());
  const auto analyse = [&](size_t index, size_t /*worker*/) {
    results[index] = std::make_unique<absl::StatusOr<Result>>(work.analyse(index, member_monitor));
    return absl::OkStatus();
  };
  const auto collect = [&](size_t index) {
    const auto result = std::move(results[index]);
    return result->ok() ? work.collect(index, *std::move(*result))
                        : skipped.Skip(index, result->status());
  };
  RETURN_IF_ERROR(RunInParallel({.task = "reading profiles",
                                 .count = set.size(),
                                 .threads = work.threads,
                                 .run = analyse,
                                 .collect = collect},
                                monitor));
  return std::move(skipped).Finish();
}

// An error unless two costs can be added or compared.
absl::Status CheckSameUnit(const Unit& expected, const Unit& found, std::string_view name);
absl::Status CheckSameCompiler(std::string_view expected, std::string_view found,
                               std::string_view name);

}  // namespace perfkit
