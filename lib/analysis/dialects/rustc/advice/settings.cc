// The settings of a cargo profile, and the linker. docs/explain.md says where the shares come from.

#include <algorithm>

#include "analysis/dialects/rustc/advice/advisers.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

using StepTest = bool (*)(const RecordedStep&);

// Takes these shares off the serial and the parallel part of each step that `holds`.
BuildGraph Shortened(const BuildEvidence& evidence, StepTest holds, double serial,
                     double parallel) {
  BuildGraph after = evidence.graph;
  for (size_t index = 0; index < after.steps.size(); ++index) {
    BuildGraph::Step& step = after.steps[index];
    if (holds(evidence.build.steps[index]))
      Shorten(step,
              {step.serial_time * serial, step.serial_cpu * serial, step.parallel_cpu * parallel});
  }
  return after;
}

// The first own step that `holds`, and knows its profile.
const RecordedStep* FindOwn(const BuildEvidence& evidence, StepTest holds) {
  const auto found = std::ranges::find_if(evidence.build.steps, [&](const RecordedStep& step) {
    return holds(step) && !SettingOf(step, "profile").empty();
  });
  return found == evidence.build.steps.end() ? nullptr : &*found;
}

bool HasDebugInfo(const RecordedStep& step) {
  const std::string level = SettingOf(step, "debuginfo");
  return level == "1" || level == "2" || level == "limited" || level == "full";
}

void AdviseOnDebugInfo(const BuildEvidence& evidence, const Propose& propose) {
  constexpr double kShareOfBackEnd = 0.25;
  const RecordedStep* own = FindOwn(evidence, HasDebugInfo);
  if (own == nullptr) return;
  const std::string table = Cat("[profile.", SettingOf(*own, "profile"), "]");
  propose({.code = "debug_info",
           .subject = table,
           .location = SettingOf(*own, "debug-location"),
           .problem = "has every crate write debug information.",
           .advice = Cat("Set debug = false under ", table,
                         ", if you can do without a debugger and without lines in backtraces. "
                         "debug = \"line-tables-only\" keeps those lines, and saves less."),
           .after = Shortened(evidence, HasDebugInfo, 0, kShareOfBackEnd),
           .least_percent = 5});
}

bool IsRebuiltWhole(const RecordedStep& step) {
  const bool was_built = step.cause == Cause::kSource || step.cause == Cause::kDependency;
  return step.is_own && step.kind == StepKind::kCompile && was_built &&
         SettingOf(step, "incremental").empty();
}

void AdviseOnIncremental(const BuildEvidence& evidence, const Propose& propose) {
  const RecordedStep* own = FindOwn(evidence, IsRebuiltWhole);
  if (own == nullptr) return;
  const std::string table = Cat("[profile.", SettingOf(*own, "profile"), "]");
  propose({.code = "not_incremental",
           .subject = table,
           .location = SettingOf(*own, "profile-location"),
           .problem = Cat("compiles all of ", own->crate.name, " again after each edit."),
           .advice = Cat("Set incremental = true under ", table,
                         " while you edit, and leave CARGO_INCREMENTAL unset. Optimized code may "
                         "run a little slower for it."),
           .after = Shortened(evidence, IsRebuiltWhole, 0.5, 0.8),
           .least_percent = 10});
}

bool UsedGnuLinker(const RecordedStep& step) {
  const auto ran = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(step.programs, [&](const std::string& program) {
      return std::ranges::any_of(endings, [&](auto ending) { return program.ends_with(ending); });
    });
  };
  return step.kind == StepKind::kLink && ran({"ld", "ld.bfd"}) &&
         !ran({"lld", "mold", "wild", "gold"});
}

void AdviseOnLinker(const BuildEvidence& evidence, const Propose& propose) {
  const auto links = std::ranges::count_if(evidence.build.steps, UsedGnuLinker);
  if (links == 0) return;
  propose({.code = "slow_linker",
           .subject = "GNU ld",
           .location = ".cargo/config.toml:1",
           .problem = Cat("does ", Counted(links, "link"), " of this build."),
           .advice = "Install lld or mold, and choose it under [build] with rustflags = "
                     "[\"-Clink-arg=-fuse-ld=lld\"].",
           .after = Shortened(evidence, UsedGnuLinker, kShareThatFastLinkersSave,
                              kShareThatFastLinkersSave)});
}

}  // namespace

void AdviseOnSettings(const BuildEvidence& evidence, const Propose& propose) {
  AdviseOnDebugInfo(evidence, propose);
  AdviseOnIncremental(evidence, propose);
  AdviseOnLinker(evidence, propose);
}

}  // namespace perfkit::rustc
