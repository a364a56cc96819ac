// Each adviser looks for one family of faults. docs/cxx-builds.md lists the findings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/dialects/advice.h"

namespace perfkit::clang {

void AdviseOnIncludes(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnPrecompiling(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnPrecompiledTemplates(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnTemplates(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnCriticalPath(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnRebuilds(const BuildEvidence& evidence, const Propose& propose);

// The own compilations of one target that are in one language, and so can share a precompiled
// header.
struct Target {
  std::vector<size_t> steps;
  std::optional<size_t> precompiled;  // The step that makes the one that they have.
  std::string description;            // "the 6 files of weather"
  std::string location;
};

std::vector<Target> TargetsOf(const BuildEvidence& evidence);

// The CPU time that a change spares some compilations.
class Savings {
 public:
  void Add(size_t step, double time) { times_.emplace_back(step, time); }
  void KeepOne();  // The costliest goes on doing the work.

  const std::vector<std::pair<size_t, double>>& times() const { return times_; }
  size_t count() const { return times_.size(); }
  double total() const;
  BuildGraph TakenFrom(BuildGraph graph) const;

 private:
  std::vector<std::pair<size_t, double>> times_;
};

// "src/a.h", and with a line "src/a.h:12".
std::string Shown(const RecordedBuild& build, uint32_t file);
std::string Shown(const RecordedBuild& build, uint32_t file, uint64_t line);

}  // namespace perfkit::clang
