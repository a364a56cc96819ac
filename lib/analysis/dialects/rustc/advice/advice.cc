#include "analysis/dialects/rustc/advice/advisers.h"
#include "analysis/dialects/rustc/dialect.h"
#include "perfkit/base/quantity.h"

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

std::string SettingOf(const RecordedStep& step, const std::string& name) {
  const auto found = step.settings.find(name);
  return found == step.settings.end() ? "" : found->second;
}

std::string Took(double nanoseconds) { return FormatDuration(static_cast<uint64_t>(nanoseconds)); }

}  // namespace perfkit::rustc
