// Tells a crate that a change added or removed from one that a recording merely lacks, as after a
// warm cache or a build that stopped early.

#include <algorithm>
#include <functional>
#include <map>

#include "analysis/dialects/rustc/crates.h"
#include "model/build_terms.h"

namespace perfkit::rustc {
namespace {

using Runs = std::vector<const CrateRun*>;

bool IsBuildScript(const CrateRun& run) { return run.crate.role == kBuildScriptRole; }

bool Needs(const CrateRun& user, const CrateRun& used) {
  const Crate& crate = used.crate;
  if (IsBuildScript(used)) {
    return !IsBuildScript(user) &&
           (user.package.empty() ? user.crate.name : user.package) == crate.name;
  }
  return IsLibrary(crate) && std::ranges::binary_search(user.dependencies, crate.name);
}

// Whether the compiler's command lines say what needs what. A summary saved by 0.1.0 lacks them.
bool KnowsDependencies(const Summary& build) {
  return std::ranges::any_of(build.crates, [](auto& run) { return !run.dependencies.empty(); });
}

// Takes out of `absent` whatever `users` need, however indirectly.
void DropNeeded(Runs users, Runs& absent) {
  while (!users.empty()) {
    const CrateRun* user = users.back();
    users.pop_back();
    const auto needed =
        std::ranges::stable_partition(absent, [&](auto* run) { return !Needs(*user, *run); });
    users.insert(users.end(), needed.begin(), needed.end());
    absent.erase(needed.begin(), needed.end());
  }
}

// Of the other recording's crates that this one lacks:
// 1. If this one still needs any, it was built from a warm cache, and all are missing.
// 2. Otherwise, those that the other's remaining crates needed are dependencies that came or went.
// 3. The rest are targets that came or went, or else were not reached.
class Coverage {
 public:
  Coverage(const Summary& recording, Lacking role, const Summary& other,
           const std::vector<std::string>& removed)
      : recording_(&recording), role_(role), other_(&other) {
    for (const CrateRun& run : recording.crates) ++held_[WithoutVersion(run.crate)];
    std::map<Crate, size_t> unpaired = held_;
    for (const CrateRun& run : other.crates) {
      size_t& left = unpaired[WithoutVersion(run.crate)];
      const bool is_removed = std::ranges::any_of(removed, [&](const std::string& name) {
        return name == run.label || CrateNameOfPackage(name) == run.crate.name;
      });
      (left > 0 || is_removed ? remaining_ : absent_).push_back(&run);
      if (left > 0) --left;
    }
  }

  Runs Missing() const {
    if (role_ == Lacking::kRepeat ||
        std::ranges::any_of(absent_, std::bind_front(&Coverage::IsStillNeeded, this))) {
      return absent_;
    }
    Runs rest = absent_;
    DropNeeded(remaining_, rest);
    const bool are_most = rest.size() > 1 && 2 * rest.size() >= other_->crates.size();
    const bool has_unreached =
        std::ranges::any_of(rest, std::bind_front(&Coverage::MayBeUnreached, this));
    return are_most || has_unreached ? rest : Runs();
  }

 private:
  bool IsStillNeeded(const CrateRun* run) const {
    if (held_.contains(WithoutVersion(run->crate))) return false;
    // No command line names a build script. A package may gain one, or drop it in a new version.
    if (IsBuildScript(*run) && role_ == Lacking::kBase) return false;
    return std::ranges::any_of(recording_->crates, [&](const CrateRun& user) {
      return Needs(user, *run) &&
             (!IsBuildScript(*run) || user.crate.version == run->crate.version);
    });
  }

  bool MayBeUnreached(const CrateRun* run) const {
    // Programs that a bare rustc compiled from files of one name cannot be told apart.
    if (run->crate.version.empty() && held_.contains(WithoutVersion(run->crate))) return true;
    // What nothing depends on is built last, so a build that stops early lacks it.
    const bool is_target =
        KnowsDependencies(*other_) || run->crate.role == "bin" || other_->crates.size() == 1;
    return role_ == Lacking::kChange && is_target;
  }

  const Summary* recording_;
  Lacking role_;
  const Summary* other_;
  std::map<Crate, size_t> held_;  // How many of each the recording has, in any version.
  Runs remaining_;                // Of the other's: those that it has too, or that were removed.
  Runs absent_;
};

}  // namespace

std::vector<std::string> MissingCrates(const Summary& recording, Lacking role, const Summary& other,
                                       const std::vector<std::string>& removed) {
  std::vector<std::string> labels;
  if (recording.crates.empty() || other.crates.empty()) return labels;
  // Any one profile compares with any other, whatever their crates are called.
  const bool are_single = recording.crates.size() == 1 && other.crates.size() == 1;
  if (are_single && IsBuildScript(recording.crates[0]) == IsBuildScript(other.crates[0]))
    return labels;
  for (const CrateRun* run : Coverage(recording, role, other, removed).Missing()) {
    labels.push_back(run->label);
  }
  return labels;
}

}  // namespace perfkit::rustc
