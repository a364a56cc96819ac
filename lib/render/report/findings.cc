#include "render/report/findings.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/build_time.h"
#include "analysis/presenting.h"
#include "base/text.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"

namespace perfkit::report {
namespace {

constexpr size_t kMostFindings = 6;
constexpr uint64_t kManyInstances = 10;

// A stage of the compiler that users can do something about, by the labels that make it up.
struct Stage {
  const char* name;
  std::array<std::string_view, 3> label_prefixes;
  double least_percent;
  const char* advice;
};

constexpr auto kStages = std::to_array<Stage>({
    {"Linking",
     {"run_linker"},
     5,
     "Try a faster linker such as lld or mold, less debug information, or fewer test binaries."},
    {"LLVM",
     {"LLVM_module", "LLVM_lto", "LLVM_fat_lto"},
     25,
     "Give it less code: fewer instances of generics, less #[inline], a lower opt-level or less "
     "debug information."},
    {"Macro expansion",
     {"expand_crate", "expand_proc_macro", "expand_invoc"},
     8,
     "Look for derives and macros that write much code, and optimize procedural macros with "
     "[profile.dev.build-override]."},
    {"Trait solving",
     {"evaluate_obligation", "type_op_prove_predicate", "normalize_"},
     8,
     "Box deeply nested iterator, future or builder types, and cut long chains of bounds."},
    {"Constant evaluation",
     {"eval_to_allocation_raw", "eval_static_initializer"},
     8,
     "Compute large tables in a build script or at run time."},
});

std::string AdviceForPhase(std::string_view phase) {
  if (phase == "LLVM") return "Split it, and move what rarely runs behind #[inline(never)].";
  if (phase.starts_with("typeck"))
    return "Split it, and spell out types that must now be inferred.";
  if (phase.starts_with("eval_")) return "Compute it in a build script or at run time.";
  return "Split it into smaller functions; several checks grow faster than a body's size.";
}

class Finder {
 public:
  explicit Finder(const Build& build) : build_(&build), summary_(&build.by_label) {}

  std::vector<Finding> Find() && {
    if (summary_->crates.size() > 1) {
      SlowestCrates();
      DuplicateVersions();
    }
    if (build_->by_item) Items(*build_->by_item);
    Stages();
    if (findings_.empty()) CostliestLabel();
    std::ranges::stable_sort(findings_, std::greater(), &Finding::cost);
    if (build_->diff_by_label) Growth();
    findings_.resize(std::min(findings_.size(), kMostFindings));
    return std::move(findings_);
  }

 private:
  double Share(uint64_t cost) const { return PercentOf(cost, summary_->total_time).value_or(0); }

  std::string Cost(uint64_t cost) const {
    const double share = Share(cost);
    return Cat(summary_->unit.Format(cost), " (", Fixed(share, share < 10 ? 1 : 0), "% of all)");
  }

  void SlowestCrates() {
    const std::vector<CrateRun>& runs = summary_->crates;
    const CrateRun& slowest = *std::ranges::max_element(runs, {}, &CrateRun::total_time);
    const bool in_front =
        SectionTime(slowest.sections, "Frontend") > SectionTime(slowest.sections, "Backend");
    findings_.push_back(
        {.subject = slowest.label,
         .claim = Cat("is the costliest crate: ", Cost(slowest.total_time), ", mostly in the ",
                      in_front ? "front" : "back", " end."),
         .advice = "If it is a dependency, turn off the features that you do not use. If it is "
                   "yours, split it, so that the parts compile side by side.",
         .cost = slowest.total_time});

    const BuildTime time = MeasureBuildTime(runs);
    const auto longest = std::ranges::max_element(time.alone);
    const CrateRun& bottleneck = runs[longest - time.alone.begin()];
    if (&bottleneck == &slowest || PercentOf(*longest, time.covered).value_or(0) < 10) return;
    findings_.push_back({.subject = bottleneck.label,
                         .claim = Cat("holds the build up: no other crate compiles for ",
                                      summary_->unit.Format(*longest), " while it does."),
                         .advice = "Split it, or let fewer crates depend on it.",
                         .cost = *longest});
  }

  void DuplicateVersions() {
    std::map<std::string_view, std::map<std::string_view, uint64_t>> versions;
    for (const CrateRun& run : summary_->crates) {
      if (run.crate.role.empty() && !run.crate.version.empty()) {
        versions[run.crate.name][run.crate.version] += run.total_time;
      }
    }
    Finding worst;
    for (const auto& [name, costs] : versions) {
      uint64_t sum = 0;
      uint64_t largest = 0;
      for (const auto& [version, cost] : costs) {
        sum += cost;
        largest = std::max(largest, cost);
      }
      if (sum - largest <= worst.cost) continue;
      worst = {.subject = std::string(name),
               .claim = Cat("is compiled in ", costs.size(), " versions, which costs at least ",
                            Cost(sum - largest), " more than one."),
               .advice = "`cargo tree --duplicates` shows who needs which.",
               .cost = sum - largest};
    }
    if (Share(worst.cost) >= 1) findings_.push_back(std::move(worst));
  }

  void Items(const Summary& by_item) {
    const auto costliest = [&](bool generic) {
      return std::ranges::find_if(by_item.rows, [&](const SummaryRow& row) {
        return row.label != kUnattributedLabel && row.label != kProfilerLabel &&
               (row.instance_count >= kManyInstances) == generic && Share(row.self_time) >= 0.5;
      });
    };
    if (const auto row = costliest(/*generic=*/false); row != by_item.rows.end()) {
      findings_.push_back({.subject = row->label,
                           .claim = Cat("is the costliest single item: ", Cost(row->self_time),
                                        ", in ", DescribePhases(*row), "."),
                           .advice = AdviceForPhase(row->phases.empty() ? "" : row->phases[0].name),
                           .cost = row->self_time});
    }
    if (const auto row = costliest(/*generic=*/true); row != by_item.rows.end()) {
      const bool is_drop = row->label.find("ptr::drop_") != std::string::npos;
      findings_.push_back({.subject = row->label,
                           .claim = Cat("is compiled ", FormatCount(row->instance_count),
                                        " times, for ", Cost(row->self_time), "."),
                           .advice = is_drop ? "There is one copy for each type that is dropped; "
                                               "boxed trait objects make fewer types."
                                             : "Move what does not depend on the type into a plain "
                                               "function, or take `dyn Trait`.",
                           .cost = row->self_time});
    }
  }

  void Stages() {
    for (const Stage& stage : kStages) {
      uint64_t cost = 0;
      for (const SummaryRow& row : summary_->rows) {
        const auto starts_label = [&](std::string_view prefix) {
          return !prefix.empty() && row.label.starts_with(prefix);
        };
        // Where passes were recorded, LLVM's self time is theirs.
        if (std::ranges::any_of(stage.label_prefixes, starts_label)) cost += row.self_time;
      }
      if (Share(cost) < stage.least_percent) continue;
      findings_.push_back({.subject = stage.name,
                           .claim = Cat("takes ", Cost(cost), "."),
                           .advice = stage.advice,
                           .cost = cost});
    }
  }

  void CostliestLabel() {
    if (summary_->rows.empty()) return;
    const SummaryRow& row = summary_->rows.front();
    findings_.push_back({.subject = row.label,
                         .claim = Cat("is the costliest step: ", Cost(row.self_time), "."),
                         .advice = "Nothing else stands out.",
                         .cost = row.self_time});
  }

  void Growth() {
    const SummaryDiff& diff = *build_->diff_by_label;
    const SummaryDiff& finest = build_->diff_by_item ? *build_->diff_by_item : diff;
    std::vector<Change> rows;
    for (const RowChange& row : finest.rows) {
      if (row.base.label != kUnattributedLabel && row.base.label != kProfilerLabel)
        rows.push_back(row.self_time);
    }
    for (const std::vector<Change>* changes : {&std::as_const(rows), &diff.crates}) {
      const auto grown = std::ranges::find_if(*changes, [&](const Change& change) {
        return change.Difference() > 0 && !change.within_noise.value_or(false);
      });
      if (grown == changes->end()) continue;
      const auto growth = static_cast<uint64_t>(grown->Difference());
      if (Share(growth) < 1) continue;
      findings_.insert(
          findings_.begin(),
          {.subject = grown->name,
           .claim = Cat(grown->base ? "grew by " : "is new, and adds ", Cost(growth), "."),
           .advice = "\"What changed\" below has the rest.",
           .cost = growth});
    }
  }

  const Build* build_;
  const Summary* summary_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> FindingsFor(const Build& build) { return Finder(build).Find(); }

}  // namespace perfkit::report
