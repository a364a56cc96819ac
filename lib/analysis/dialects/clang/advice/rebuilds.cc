// The files that an edit to a header rebuilt for nothing.

#include <algorithm>
#include <map>

#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/advice/uses.h"
#include "base/text/text.h"

namespace perfkit::clang {

void AdviseOnRebuilds(const BuildEvidence& evidence, const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  if (evidence.edited_files.empty()) return;
  std::map<uint32_t, std::vector<size_t>> bystanders;
  for (size_t step = 0; step < build.steps.size(); ++step) {
    const std::optional<IncludeGraph> graph = IncludeGraph::Of(evidence, step);
    if (!graph) continue;
    std::vector<uint32_t> edited;
    std::ranges::set_intersection(build.steps[step].headers, evidence.edited_files,
                                  std::back_inserter(edited));
    if (edited.size() == 1 && !evidence.edited_files.contains(*build.steps[step].source) &&
        UsesOfNodes(build, *graph)[graph->NodeOf(edited.front())].empty()) {
      bystanders[edited.front()].push_back(step);
    }
  }
  for (const auto& [header, steps] : bystanders) {
    if (build.files[header].definitions.empty()) continue;  // Then names tell nothing of its use.
    BuildGraph after = evidence.graph;
    std::vector<std::string> names;
    for (const size_t step : steps) {
      after.steps[step].factor = 0;
      names.push_back(build.steps[step].crate.name);
    }
    propose({.code = "rebuild_cascade",
             .subject = Shown(build, header),
             .location = Shown(build, header, 1),
             .problem = Cat("changed, which rebuilt ", Counted(steps.size(), "file"),
                            " that can do without its names: ", SomeOf(names), "."),
             .advice = "If you edit it often, include it only in the files that use it, and not in "
                       "headers that others include.",
             .after = std::move(after),
             .least_percent = 10});
  }
}

}  // namespace perfkit::clang
