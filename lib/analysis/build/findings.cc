#include "analysis/build/findings.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "analysis/dialects/dialect.h"
#include "analysis/summary/build_time.h"
#include "analysis/summary/presenting.h"
#include "base/text/text.h"
#include "model/build_terms.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

constexpr size_t kMostFindings = 6;
constexpr uint64_t kManyInstances = 10;

class Finder {
 public:
  explicit Finder(const BuildAnalysis& build) : build_(&build), summary_(&build.by_label.summary) {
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
  // Shares leave out the rest.
  bool IsWork(const SummaryRow& row) const {
    return std::ranges::count(advice_->not_work, row.label) == 0;
  }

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
    const bool in_front = SectionTime(slowest.sections, kFrontendSection) >
                          SectionTime(slowest.sections, kBackendSection);
    findings_.push_back({.subject = slowest.label,
                         .claim = Cat("is the costliest crate: ", CrateCost(slowest.total_time),
                                      ", mostly in the ", in_front ? "front" : "back", " end."),
                         .advice = advice_->for_crate,
                         .cost = slowest.total_time});

    const BuildTime time = MeasureBuildTime(runs);
    const auto longest = std::ranges::max_element(time.alone);
    const CrateRun& bottleneck = runs[longest - time.alone.begin()];
    if (&bottleneck == &slowest || PercentOf(*longest, time.covered).value_or(0) < 10) return;
    findings_.push_back({.subject = bottleneck.label,
                         .claim = Cat("holds the build up: no other crate compiles for ",
                                      summary_->unit.Format(*longest), " while it does."),
                         .advice = advice_->for_bottleneck,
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
               .advice = advice_->for_several_versions,
               .cost = sum - largest};
    }
    if (Share(worst.cost) >= 1) findings_.push_back(std::move(worst));
  }

  void Items(const Summary& by_item) {
    const auto costliest = [&](bool generic) {
      return std::ranges::find_if(by_item.rows, [&](const SummaryRow& row) {
        return IsItemLabel(row.label) && (row.instance_count >= kManyInstances) == generic &&
               Share(row.self_time) >= 0.2;
      });
    };
    if (const auto row = costliest(/*generic=*/false); row != by_item.rows.end()) {
      findings_.push_back({.subject = row->label,
                           .claim = Cat("is the costliest single item: ", Cost(row->self_time),
                                        ", in ", DescribePhases(*row), "."),
                           .advice = advice_->for_item(*row),
                           .cost = row->self_time});
    }
    if (const auto row = costliest(/*generic=*/true); row != by_item.rows.end()) {
      findings_.push_back({.subject = row->label,
                           .claim = Cat("is compiled ", FormatCount(row->instance_count),
                                        " times, for ", Cost(row->self_time), "."),
                           .advice = advice_->for_generic(*row),
                           .cost = row->self_time});
    }
  }

  void Modules(const Summary& by_module) {
    const auto row = std::ranges::find_if(by_module.rows, IsItemLabel, &SummaryRow::label);
    if (row == by_module.rows.end() || Share(row->self_time) < 2) return;
    findings_.push_back({.subject = row->label,
                         .claim = Cat("is the costliest module: ", Cost(row->self_time), "."),
                         .advice = advice_->for_module,
                         .cost = row->self_time});
  }

  void Stages() {
    for (const Advice::Stage& stage : advice_->stages) {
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
    const auto found = std::ranges::find_if(summary_->rows, std::bind_front(&Finder::IsWork, this));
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
      if (IsItemLabel(row.base.label) && IsWork(row.base)) rows.push_back(row.self_time);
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

  const BuildAnalysis* build_;
  const Summary* summary_;
  const Advice* advice_ = DialectOf(*summary_).advice;
  uint64_t work_ = 0;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> FindingsFor(const BuildAnalysis& build) { return Finder(build).Find(); }

}  // namespace perfkit
