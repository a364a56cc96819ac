#include "render/report/findings.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>

#include "analysis/summary/build_time.h"
#include "analysis/summary/presenting.h"
#include "base/text/text.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"

namespace perfkit::report {
namespace {

constexpr size_t kMostFindings = 6;
constexpr uint64_t kManyInstances = 10;

// The self time of these is threads waiting for one another, or the profiler. Shares leave it out.
constexpr auto kNotWork = std::to_array<std::string_view>(
    {"LLVM_passes", "codegen_crate", "finish_ongoing_codegen", "self_profile_alloc_query_strings"});

bool IsWork(const SummaryRow& row) { return std::ranges::count(kNotWork, row.label) == 0; }

bool IsNamed(const std::string& label) {
  return label != kUnattributedLabel && label != kProfilerLabel;
}

// A stage of the compiler that users can do something about.
struct Stage {
  const char* name;
  bool (*holds)(const SummaryRow& row);
  double least_percent;
  const char* advice;
};

bool IsLlvm(const SummaryRow& row) {
  const bool is_pass = row.invocation_count > 0 && row.number_of_cache_misses == 0;
  return is_pass || row.label.starts_with("LLVM_") || row.label == "codegen_module";
}

bool IsTraitSolving(const SummaryRow& row) {
  return row.label == "evaluate_obligation" || row.label.starts_with("type_op_") ||
         row.label.starts_with("normalize_");
}

constexpr auto kStages = std::to_array<Stage>({
    {"Linking", [](const SummaryRow& row) { return row.label == "run_linker"; }, 5,
     "Try a faster linker such as lld or mold, less debug information, or fewer test binaries."},
    {"Code generation", IsLlvm, 25,
     "Give LLVM less code: fewer instances of generics, less #[inline], a lower opt-level or less "
     "debug information. `cargo check` skips it."},
    {"Macro expansion", [](const SummaryRow& row) { return row.label.starts_with("expand_"); }, 8,
     "Look for derives and macros that write much code, and optimize procedural macros with "
     "[profile.dev.build-override]."},
    {"Trait solving", IsTraitSolving, 8,
     "Box deeply nested iterator, future or builder types, and cut long chains of bounds."},
    {"Constant evaluation", [](const SummaryRow& row) { return row.label.starts_with("eval_"); }, 8,
     "Compute large tables in a build script or at run time."},
});

std::string AdviceFor(const SummaryRow& row) {
  const std::string phase = row.phases.empty() ? "" : row.phases.front().name;
  if (phase == "LLVM") return "Split it, and move what rarely runs behind #[inline(never)].";
  if (phase.starts_with("typeck"))
    return "Split it, and spell out types that must now be inferred.";
  if (phase.starts_with("eval_")) return "Compute it in a build script or at run time.";
  return "Split it, or load a large table with include_bytes!: several checks grow faster than a "
         "body's size.";
}

class Finder {
 public:
  explicit Finder(const Build& build) : build_(&build), summary_(&build.by_label.summary) {
    for (const SummaryRow& row : summary_->rows) work_ += IsWork(row) ? row.self_time : 0;
  }

  std::vector<Finding> Find() && {
    if (summary_->crates.size() > 1) {
      SlowestCrates();
      DuplicateVersions();
    }
    if (build_->by_item) Items(build_->by_item->summary);
    if (build_->by_module) Modules(build_->by_module->summary);
    Stages();
    if (findings_.empty()) CostliestLabel();
    std::ranges::stable_sort(findings_, std::greater(), &Finding::cost);
    if (build_->by_label.diff) Growth();
    findings_.resize(std::min(findings_.size(), kMostFindings));
    return std::move(findings_);
  }

 private:
  double Share(uint64_t cost) const { return PercentOf(cost, work_).value_or(0); }

  std::string Cost(uint64_t cost, uint64_t whole, const char* of_what) const {
    const double share = PercentOf(cost, whole).value_or(0);
    return Cat(summary_->unit.Format(cost), " (", Fixed(share, share < 10 ? 1 : 0), "% of ",
               of_what, ")");
  }
  // For a sum of self times, and for whole crates, whose waiting cannot be told apart.
  std::string Cost(uint64_t cost) const { return Cost(cost, work_, "the compiler's work"); }
  std::string CrateCost(uint64_t cost) const {
    return Cost(cost, summary_->total_time, "the thread time");
  }

  void SlowestCrates() {
    const std::vector<CrateRun>& runs = summary_->crates;
    const CrateRun& slowest = *std::ranges::max_element(runs, {}, &CrateRun::total_time);
    const bool in_front =
        SectionTime(slowest.sections, "Frontend") > SectionTime(slowest.sections, "Backend");
    findings_.push_back(
        {.subject = slowest.label,
         .claim = Cat("is the costliest crate: ", CrateCost(slowest.total_time), ", mostly in the ",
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
                            CrateCost(sum - largest), " more than one."),
               .advice = "`cargo tree --duplicates` shows who needs which.",
               .cost = sum - largest};
    }
    if (Share(worst.cost) >= 1) findings_.push_back(std::move(worst));
  }

  void Items(const Summary& by_item) {
    const auto costliest = [&](bool generic) {
      return std::ranges::find_if(by_item.rows, [&](const SummaryRow& row) {
        return IsNamed(row.label) && (row.instance_count >= kManyInstances) == generic &&
               Share(row.self_time) >= 0.2;
      });
    };
    if (const auto row = costliest(/*generic=*/false); row != by_item.rows.end()) {
      findings_.push_back({.subject = row->label,
                           .claim = Cat("is the costliest single item: ", Cost(row->self_time),
                                        ", in ", DescribePhases(*row), "."),
                           .advice = AdviceFor(*row),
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

  void Modules(const Summary& by_module) {
    const auto row = std::ranges::find_if(by_module.rows, IsNamed, &SummaryRow::label);
    if (row == by_module.rows.end() || Share(row->self_time) < 2) return;
    findings_.push_back(
        {.subject = row->label,
         .claim = Cat("is the costliest module: ", Cost(row->self_time), "."),
         .advice =
             "Search the items for it. Many small ones usually come from a macro or a derive.",
         .cost = row->self_time});
  }

  void Stages() {
    for (const Stage& stage : kStages) {
      uint64_t cost = 0;
      for (const SummaryRow& row : summary_->rows) {
        if (IsWork(row) && stage.holds(row)) cost += row.self_time;
      }
      if (Share(cost) < stage.least_percent) continue;
      findings_.push_back({.subject = stage.name,
                           .claim = Cat("takes ", Cost(cost), "."),
                           .advice = stage.advice,
                           .cost = cost});
    }
  }

  void CostliestLabel() {
    const auto found = std::ranges::find_if(summary_->rows, IsWork);
    if (found == summary_->rows.end()) return;
    const SummaryRow& row = *found;
    findings_.push_back({.subject = row.label,
                         .claim = Cat("is the costliest step: ", Cost(row.self_time), "."),
                         .advice = "Nothing else stands out.",
                         .cost = row.self_time});
  }

  void Growth() {
    const SummaryDiff& diff = *build_->by_label.diff;
    const SummaryDiff& finest =
        build_->by_item && build_->by_item->diff ? *build_->by_item->diff : diff;
    std::vector<Change> rows;
    for (const RowChange& row : finest.rows) {
      if (IsNamed(row.base.label) && IsWork(row.base)) rows.push_back(row.self_time);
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
           .claim = Cat(grown->base ? "grew by " : "is new, and adds ", CrateCost(growth), "."),
           .advice = "\"What changed\" below has the rest.",
           .cost = growth});
    }
  }

  const Build* build_;
  const Summary* summary_;
  uint64_t work_ = 0;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> FindingsFor(const Build& build) { return Finder(build).Find(); }

}  // namespace perfkit::report
