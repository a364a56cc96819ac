#include "analysis/dialects/rustc/advice/advisers.h"
#include "analysis/dialects/rustc/dialect.h"

namespace perfkit::rustc {

void Advise(const BuildEvidence& evidence, const Propose& propose) {
  for (const auto advise :
       {AdviseOnScripts, AdviseOnDependencies, AdviseOnCode, AdviseOnStructure, AdviseOnSettings}) {
    advise(evidence, propose);
  }
}

bool IsUnused(const BuildEvidence& evidence, size_t user, const RecordedStep::Need& need) {
  const std::set<std::string>& loaded = evidence.steps[user].loaded_crates;
  // A crate is loaded under the name that the code has for it, unless another crate needed it
  // first.
  return need.line && !loaded.empty() && !loaded.contains(evidence.build.lines[*need.line].name) &&
         !loaded.contains(evidence.build.steps[need.step].crate.name);
}

}  // namespace perfkit::rustc
