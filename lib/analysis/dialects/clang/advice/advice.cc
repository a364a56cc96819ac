#include <algorithm>

#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/dialect.h"
#include "base/text/path_text.h"
#include "base/text/text.h"

namespace perfkit::clang {

void Advise(const BuildEvidence& evidence, const Propose& propose) {
  for (const auto advise : {AdviseOnIncludes, AdviseOnPrecompiling, AdviseOnPrecompiledTemplates,
                            AdviseOnTemplates, AdviseOnCriticalPath, AdviseOnRebuilds}) {
    advise(evidence, propose);
  }
}

void Savings::KeepOne() {
  if (!times_.empty())
    times_.erase(std::ranges::max_element(times_, {}, &std::pair<size_t, double>::second));
}

double Savings::total() const {
  double total = 0;
  for (const auto& [step, time] : times_) total += time;
  return total;
}

BuildGraph Savings::TakenFrom(BuildGraph graph) const {
  for (const auto& [step, time] : times_) Shorten(graph.steps[step], {time, time});
  return graph;
}

std::string Shown(const RecordedBuild& build, uint32_t file) {
  return std::string(RelativeIfInside(build.root, build.files[file].path));
}

std::string Shown(const RecordedBuild& build, uint32_t file, uint64_t line) {
  return Cat(Shown(build, file), ":", line);
}

}  // namespace perfkit::clang
