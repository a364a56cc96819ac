// The generators, files and links that the rest of a build waits for.

#include "analysis/graph/critical_path.h"

#include <algorithm>

#include "analysis/dialects/clang/advice/advisers.h"
#include "base/text/text.h"
#include "parsers/cxx/command.h"

namespace perfkit::clang {
namespace {

using Need = RecordedStep::Need;

bool ReadsOutputOf(const RecordedBuild& build, const RecordedStep& step, size_t maker) {
  const auto is_its = [&](uint32_t file) { return build.files[file].made_by == maker; };
  return std::ranges::any_of(step.headers, is_its) || (step.source && is_its(*step.source));
}

// With all that it needs, such as the program that it runs.
std::vector<bool> WithItsNeeds(const RecordedBuild& build, size_t last) {
  std::vector<bool> is_among(build.steps.size());
  is_among[last] = true;
  for (size_t step = last + 1; step-- > 0;) {
    for (const Need& need : build.steps[step].needs)
      is_among[need.step] = is_among[need.step] || is_among[step];
  }
  return is_among;
}

void AdviseOnNeedlessWait(const BuildEvidence& evidence, size_t generator, const Propose& propose) {
  const RecordedBuild& build = evidence.build;
  const std::vector<bool> is_for_generator = WithItsNeeds(build, generator);
  BuildGraph after = evidence.graph;
  std::vector<std::string> readers;
  size_t waiting = 0;
  const bool makes_header = cxx::IsHeader(build.steps[generator].name);
  for (size_t index = generator + 1; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    const auto wait = std::ranges::find(step.needs, generator, &Need::step);
    // Without its list of headers, nothing tells what a compilation reads.
    if (step.headers.empty() || wait == step.needs.end()) continue;
    // That list lacks some inputs, such as the data of an .incbin.
    if (ReadsOutputOf(build, step, generator) || (!wait->is_order_only && !makes_header)) {
      readers.push_back(step.crate.name);
      continue;
    }
    ++waiting;
    std::erase_if(after.steps[index].needs, [&](const Need& need) {
      return need.step == generator || (is_for_generator[need.step] && need.is_order_only &&
                                        !ReadsOutputOf(build, step, need.step));
    });
  }
  if (waiting == 0) return;
  propose({.code = "needless_wait",
           .subject = build.steps[generator].name,
           .location = build.steps[generator].location,
           .problem = Cat("takes ", Took(evidence.graph.steps[generator].wall_time),
                          " to generate, and holds up ", Counted(waiting, "file"), " that ",
                          waiting == 1 ? "does" : "do", " not include it."),
           .advice = readers.empty()
                         ? "Remove the dependency, or have only the link depend on it."
                         : Cat("Have only ", SomeOf(readers),
                               " wait for it. CMake and Meson make a whole target wait, and CMake "
                               "also those that link it, so give such files a target of their own. "
                               "Before release 1.12, ninja may still start the generator last, "
                               "unless the other files' target is in a subfolder."),
           .after = std::move(after)});
}

void AdviseOnGenerator(const BuildEvidence& evidence, size_t index, const Propose& propose) {
  const RecordedStep& step = evidence.build.steps[index];
  if (std::ranges::none_of(evidence.build.steps, [&](const RecordedStep& user) {
        return user.kind == StepKind::kCompile &&
               std::ranges::count(user.needs, index, &Need::step) > 0;
      })) {
    return;
  }
  AdviseOnNeedlessWait(evidence, index, propose);
  BuildGraph after = evidence.graph;
  after.steps[index].factor = 0;
  propose(
      {.code = "slow_generator",
       .subject = step.name,
       .location = step.location,
       .problem = Cat("takes ", Took(evidence.graph.steps[index].wall_time),
                      " to generate, on the critical path."),
       .advice =
           "Keep the output among the sources or in a cache, and generate it only when its "
           "inputs change. Or make the generator faster: the saving is for one that takes no time.",
       .after = std::move(after),
       .least_percent = 5});
}

void AdviseOnFile(const BuildEvidence& evidence, size_t index, const Propose& propose) {
  constexpr double kLongFile = 1e9;
  const RecordedStep& step = evidence.build.steps[index];
  double headers = 0;
  for (const auto& [file, time] : evidence.steps[index].header_times) headers += time;
  BuildGraph after = evidence.graph;
  const double whole = after.steps[index].serial_cpu;
  if (!step.is_own || !step.source || whole - headers < kLongFile) return;
  // Each half parses the headers.
  const double half = (whole - headers) / 2;
  Shorten(after.steps[index], {half, half});
  AddTwin(after, index);
  propose({.code = "long_file",
           .subject = step.crate.Label(),
           .location = step.location,
           .problem = Cat("takes ", Took(whole),
                          " to compile, on the critical path, while cores are idle."),
           .advice =
               "Split it into files that compile side by side. The saving is for two equal halves.",
           .after = std::move(after),
           .least_percent = 10});
}

void AdviseOnLink(const BuildEvidence& evidence, size_t index, const Propose& propose) {
  const RecordedStep& step = evidence.build.steps[index];
  const std::string linker = SettingOf(step, cxx::kLinkerSetting);
  const bool is_fast =
      linker.find("lld") != std::string::npos || linker.find("mold") != std::string::npos;
  // With link-time optimization, the compiler takes the time and not the linker.
  if (is_fast || step.name.ends_with(".a") || step.settings.contains(cxx::kLtoSetting)) return;
  BuildGraph after = evidence.graph;
  after.steps[index].factor *= 1 - kShareThatFastLinkersSave;
  propose({.code = "slow_linker",
           .subject = step.name,
           .location = step.location,
           .problem = Cat("takes ", Took(evidence.graph.steps[index].wall_time),
                          " to link, on the critical path."),
           .advice = "If the linker is GNU's, add -fuse-ld=lld or -fuse-ld=mold to its flags.",
           .after = std::move(after),
           .least_percent = 5});
}

}  // namespace

void AdviseOnCriticalPath(const BuildEvidence& evidence, const Propose& propose) {
  for (const CriticalPath::Link& link : FindCriticalPath(evidence.graph).links) {
    const StepKind kind = evidence.build.steps[link.step].kind;
    if (kind == StepKind::kCommand) AdviseOnGenerator(evidence, link.step, propose);
    if (kind == StepKind::kCompile) AdviseOnFile(evidence, link.step, propose);
    if (kind == StepKind::kLink) AdviseOnLink(evidence, link.step, propose);
  }
}

}  // namespace perfkit::clang
