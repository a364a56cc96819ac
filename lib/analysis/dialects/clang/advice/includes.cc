// An #include is charged only for the headers that nothing else in a compilation brings in.

#include <algorithm>
#include <map>
#include <set>

#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/advice/uses.h"
#include "base/text/text.h"

namespace perfkit::clang {
namespace {

struct Line {
  uint32_t file = 0;
  const SourceFile::Include* include = nullptr;
  Savings savings;                // In the compilations in which no other file needs it.
  std::optional<Use> own_use;     // In its own file.
  std::set<std::string> needers;  // The other files.
};

// A header that defines no name, such as a table for macros, is there for its text.
bool MayGo(const RecordedBuild& build, const SourceFile::Include& include) {
  return !include.must_stay && std::ranges::none_of(include.files, [&](uint32_t index) {
    const SourceFile& file = build.files[index];
    const bool is_code =
        file.path.ends_with(".c") || file.path.ends_with(".cc") || file.path.ends_with(".cpp");
    return !file.is_scanned || is_code ||
           (file.is_own && file.definitions.empty() && file.includes.empty());
  });
}

std::vector<Line> CostliestLines(const BuildEvidence& evidence) {
  constexpr size_t kMost = 12;
  const RecordedBuild& build = evidence.build;
  std::map<std::pair<uint32_t, size_t>, Line> by_place;
  for (size_t step = 0; step < build.steps.size(); ++step) {
    const std::optional<IncludeGraph> graph = IncludeGraph::Of(evidence, step);
    if (!graph) continue;
    const std::vector<std::vector<Use>> uses = UsesOfNodes(build, *graph);
    for (size_t index = 0; index < uses.size(); ++index) {
      const IncludeGraph::Node& node = graph->nodes()[index];
      if (!node.include) continue;
      Line& line = by_place[{node.file, *node.include}];
      line.file = node.file;
      line.include = &build.files[node.file].includes[*node.include];
      bool is_needed = false;
      for (const Use& use : uses[index]) {
        if (use.file == node.file) line.own_use = use;
        if (use.file != node.file) line.needers.insert(Shown(build, use.file));
        is_needed |= use.file != node.file || node.file == build.steps[step].source;
      }
      if (!is_needed && node.gated_time > 0) line.savings.Add(step, node.gated_time);
    }
  }
  std::vector<Line> lines;
  for (auto& [place, line] : by_place) {
    if (line.own_use) line.savings.KeepOne();
    if (line.savings.count() > 0 && MayGo(build, *line.include)) lines.push_back(std::move(line));
  }
  std::ranges::stable_sort(lines, std::greater(),
                           [](const Line& line) { return line.savings.total(); });
  lines.resize(std::min(lines.size(), kMost));
  return lines;
}

Proposal ProposalFor(const BuildEvidence& evidence, const Line& line) {
  const std::string includer = Shown(evidence.build, line.file);
  const std::string cost = Cat("brings in headers that take ", Took(line.savings.total()), " in ",
                               Counted(line.savings.count(), "file"));
  const std::string move = line.needers.empty()
                               ? ""
                               : Cat(", and add it where it is needed: ",
                                     SomeOf(std::vector(line.needers.begin(), line.needers.end())));
  Proposal proposal{.subject = Cat("#include ", line.include->spelled, " in ", includer),
                    .location = Shown(evidence.build, line.file, line.include->line),
                    .after = line.savings.TakenFrom(evidence.graph),
                    .rows = {Grouping::kHeader}};
  for (const uint32_t file : line.include->files)
    proposal.rows.names.push_back(Shown(evidence.build, file));
  if (line.own_use) {
    proposal.code = "heavy_include";
    proposal.problem = Cat(cost, " where only ", includer, " itself uses them, first for `",
                           line.own_use->name, "` on line ", line.own_use->line, ".");
    proposal.advice =
        Cat("Move the code that needs it into a source file, or make do with a "
            "forward declaration. Then remove the line",
            move, ".");
    proposal.least_percent = 5;
  } else {
    proposal.code = "unused_include";
    proposal.problem =
        Cat(cost, " that need", line.savings.count() == 1 ? "s" : "", " none of them.");
    proposal.advice =
        Cat("Remove the line", move,
            ". This rests on a search of the text, so compile to be sure. Keep it if the file uses "
            "a name of that header's which another include only happens to bring.");
  }
  return proposal;
}

}  // namespace

void AdviseOnIncludes(const BuildEvidence& evidence, const Propose& propose) {
  for (const Line& line : CostliestLines(evidence)) propose(ProposalFor(evidence, line));
}

}  // namespace perfkit::clang
