#include "analysis/crate_coverage.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "analysis/crate_identity.h"

namespace perfkit {
namespace {

// A crate is the same crate in another version.
using Identity = std::pair<std::string, std::string>;

Identity IdentityOf(const CrateRun& run) { return {run.crate.name, run.crate.role}; }

bool Needs(const CrateRun& user, const CrateRun& used) {
  const Crate& crate = used.crate;
  if (crate.role == kBuildScriptRole) return user.crate.name == crate.name && &user != &used;
  const bool is_library = crate.role.empty() || crate.role == "proc-macro";
  return is_library && std::ranges::binary_search(user.dependencies, crate.name);
}

// Whether the compiler's command lines say what needs what. A summary saved by 0.1.0 lacks them.
bool KnowsDependencies(const Summary& build) {
  return std::ranges::any_of(build.crates, [](auto& run) { return !run.dependencies.empty(); });
}

// Takes out of `absent` whatever `users` need, however indirectly.
void DropNeeded(std::vector<const CrateRun*> users, std::vector<const CrateRun*>& absent) {
  while (!users.empty()) {
    const CrateRun* user = users.back();
    users.pop_back();
    const auto needed =
        std::ranges::stable_partition(absent, [&](auto* run) { return !Needs(*user, *run); });
    users.insert(users.end(), needed.begin(), needed.end());
    absent.erase(needed.begin(), needed.end());
  }
}

class Coverage {
 public:
  Coverage(const Summary& recording, const Summary& other, const std::vector<std::string>& removed)
      : recording_(&recording), other_(&other) {
    for (const CrateRun& run : recording.crates) ++held_[IdentityOf(run)];
    std::map<Identity, size_t> unpaired = held_;
    for (const CrateRun& run : other.crates) {
      size_t& left = unpaired[IdentityOf(run)];
      const bool is_removed = std::ranges::any_of(removed, [&](const std::string& name) {
        return name == run.label || CrateNameOfPackage(name) == run.crate.name;
      });
      (left > 0 || is_removed ? accounted_ : absent_).push_back(&run);
      left -= left > 0 ? 1 : 0;
    }
  }

  std::vector<const CrateRun*> Missing(Lacking role) const {
    if (role == Lacking::kRepeat) return absent_;
    if (std::ranges::any_of(absent_, std::bind_front(&Coverage::IsStillNeeded, this))) {
      return absent_;
    }
    std::vector<const CrateRun*> unexplained = absent_;
    DropNeeded(accounted_, unexplained);
    return AreSuspect(unexplained, role) ? unexplained : std::vector<const CrateRun*>();
  }

 private:
  // The recording links with the crate, so the compiler built it at some other time.
  bool IsStillNeeded(const CrateRun* run) const {
    if (run->crate.role == kBuildScriptRole || held_.contains(IdentityOf(*run))) return false;
    return std::ranges::any_of(recording_->crates, [&](auto& user) { return Needs(user, *run); });
  }

  // For crates that are not known as dependencies that came or went.
  bool AreSuspect(const std::vector<const CrateRun*>& runs, Lacking role) const {
    const auto is_suspect = [&](const CrateRun* run) {
      // Programs that a bare rustc compiled from files of one name cannot be told apart.
      if (run->crate.version.empty() && held_.contains(IdentityOf(*run))) return true;
      // What nothing depends on is built last, so a build that stops early lacks it.
      const bool is_target = KnowsDependencies(*other_) || run->crate.role == "bin";
      return role == Lacking::kChange && is_target;
    };
    const bool are_most = runs.size() > 1 && 2 * runs.size() >= other_->crates.size();
    return are_most || std::ranges::any_of(runs, is_suspect);
  }

  const Summary* recording_;
  const Summary* other_;
  std::map<Identity, size_t> held_;
  std::vector<const CrateRun*> accounted_;  // Of the other's crates.
  std::vector<const CrateRun*> absent_;
};

}  // namespace

std::vector<std::string> MissingCrates(const Summary& recording, Lacking role, const Summary& other,
                                       const std::vector<std::string>& removed) {
  std::vector<std::string> labels;
  // Any one profile compares with any other, whatever their crates are called.
  if (recording.crates.empty() || other.crates.size() < 2) return labels;
  for (const CrateRun* run : Coverage(recording, other, removed).Missing(role)) {
    labels.push_back(run->label);
  }
  return labels;
}

}  // namespace perfkit
