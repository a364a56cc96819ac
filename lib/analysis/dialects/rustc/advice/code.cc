// The user's own generics, macros and functions.

#include <algorithm>
#include <map>

#include "analysis/dialects/rustc/advice/advisers.h"
#include "analysis/dialects/rustc/dialect.h"
#include "base/saturating.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

constexpr uint64_t kManyInstances = 3;

// One thing's rows in all the steps that work on it.
struct Cost {
  void Add(size_t step, const SummaryRow& row) {
    uint64_t back_end = 0;
    for (const Phase& phase : row.phases) {
      if (phase.name.starts_with(kItems.pass_phase)) back_end += phase.self_time;
    }
    const double scale = static_cast<double>(row.cpu_time) /
                         static_cast<double>(std::max<uint64_t>(row.self_time, 1));
    const auto front_end = static_cast<double>(SaturatingSubtract(row.self_time, back_end));
    Work& work = by_step[step];
    // Only a macro runs code that may sleep. For the rest, time beyond the CPU's is a busy machine.
    work.serial_time +=
        row.name.starts_with('#') || row.name.ends_with('!') ? front_end : front_end * scale;
    work.serial_cpu += front_end * scale;
    work.parallel_cpu += static_cast<double>(back_end) * scale;
    if (largest == nullptr || row.self_time > largest->self_time) largest = &row;
    sum.Add(row);
  }

  BuildGraph TakenFrom(BuildGraph graph, double share) const {
    for (const auto& [step, work] : by_step) Shorten(graph.steps[step], work, share);
    return graph;
  }

  std::map<size_t, Work> by_step;
  SummaryRow sum;
  const SummaryRow* largest = nullptr;
};

// Replaying takes time, and there are thousands of items.
template <typename KeyOf>
std::vector<Cost> Costliest(const BuildEvidence& evidence,
                            std::vector<SummaryRow> StepEvidence::* rows, const KeyOf& key_of) {
  constexpr size_t kMost = 10;
  std::map<std::string, Cost> by_key;
  for (size_t step = 0; step < evidence.steps.size(); ++step) {
    if (!evidence.graph.steps[step].runs) continue;
    for (const SummaryRow& row : evidence.steps[step].*rows) {
      if (const std::string key = key_of(step, row); !key.empty()) by_key[key].Add(step, row);
    }
  }
  std::vector<Cost> costs;
  costs.reserve(by_key.size());
  for (auto& [key, cost] : by_key) costs.push_back(std::move(cost));
  std::ranges::stable_sort(costs, std::greater(),
                           [](const Cost& cost) { return cost.sum.self_time; });
  costs.resize(std::min(costs.size(), kMost));
  return costs;
}

const std::string& NameOf(const SummaryRow& row) { return row.name.empty() ? row.label : row.name; }

bool IsDerive(std::string_view macro) { return macro.starts_with("#[derive("); }

std::string CpuOf(const Cost& cost) { return Took(static_cast<double>(cost.sum.cpu_time)); }

class CodeAdviser {
 public:
  CodeAdviser(const BuildEvidence& evidence, const Propose& propose)
      : evidence_(&evidence), propose_(&propose) {
    for (const RecordedStep& step : evidence.build.steps) {
      if (step.is_own && step.kind == StepKind::kCompile)
        roots_.emplace(step.crate.name, step.location);
    }
  }

  void Advise() {
    const auto by_hand = [&](size_t step, const SummaryRow& row) {
      const bool is_own = !row.location.empty() || roots_.contains(kItems.crate_of(row.label));
      const std::map<std::string, std::string>& writers = evidence_->steps[step].writers;
      const bool is_derived = writers.contains(row.label) && IsDerive(writers.at(row.label));
      return is_own && !is_derived ? row.label : "";
    };
    // What macro_rules writes is as much the user's code as any, and has no expansion of its own.
    const auto by_name = [](size_t /*step*/, const SummaryRow& row) {
      return IsDerive(row.name) || row.invocation_count > 0 ? row.name : "";
    };
    for (const Cost& cost : Costliest(*evidence_, &StepEvidence::generics, by_hand))
      OnGeneric(cost);
    for (const Cost& cost : Costliest(*evidence_, &StepEvidence::macros, by_name)) OnMacro(cost);
    for (const Cost& cost : Costliest(*evidence_, &StepEvidence::items, by_hand)) OnItem(cost);
  }

 private:
  // An item that has no place of its own is somewhere in its crate.
  std::string LocationOf(const SummaryRow& row) const {
    return row.location.empty() ? roots_.find(kItems.crate_of(row.label))->second : row.location;
  }

  void OnGeneric(const Cost& cost) {
    const uint64_t instances = cost.sum.instance_count;
    if (instances < kManyInstances) return;
    generics_.insert(cost.largest->label);
    (*propose_)(
        {.code = "heavy_generic",
         .subject = NameOf(*cost.largest),
         .location = LocationOf(*cost.largest),
         .problem =
             Cat("is compiled ", instances, " times. With what they pull in, that is ",
                 Counted(cost.sum.invocation_count, "function"), " and about ", CpuOf(cost), "."),
         .advice = "Move its body into a function that is not generic, and pass it `&dyn` "
                   "values or one converted type. Then the body is compiled once.",
         .after = cost.TakenFrom(evidence_->graph, 1 - (1 / static_cast<double>(instances))),
         .rows = {Grouping::kGeneric, {NameOf(*cost.largest)}}});
  }

  void OnMacro(const Cost& cost) const {
    const std::string& name = cost.largest->name;
    std::set<std::string_view> places;
    for (const auto& [step, work] : cost.by_step) {
      for (const SummaryRow& row : evidence_->steps[step].macros) {
        if (row.name == name) places.insert(row.location);
      }
    }
    (*propose_)({.code = "costly_macro",
                 .subject = name,
                 .location = cost.largest->location,
                 .problem = Cat(
                     "takes ", CpuOf(cost), " in ", Counted(places.size(), "place"),
                     evidence_->has_items ? ", with the code that it writes" : ", just to expand",
                     places.size() > 1 ? ". The location is that of the costliest." : "."),
                 .advice = IsDerive(name)
                               ? "Derive it only for the types that need it, or behind a feature "
                                 "with cfg_attr. The saving is for all of them."
                               : "Have it write less: move what does not vary into a plain "
                                 "function. The saving is for doing without it.",
                 .after = cost.TakenFrom(evidence_->graph, 1),
                 .rows = {Grouping::kMacro, {name}}});
  }

  static const char* AdviceForItem(const SummaryRow& row) {
    const auto phase = std::ranges::max_element(row.phases, {}, &Phase::self_time);
    const std::string name = phase == row.phases.end() ? "" : phase->name;
    if (name.starts_with(kItems.pass_phase))
      return "Most of that is LLVM's. Split it, and move what rarely runs behind #[inline(never)].";
    if (name.starts_with("typeck"))
      return "Most of that is type checking. Split it, and spell out types that are now inferred.";
    if (name.starts_with("eval_"))
      return "Most of that is evaluating constants. Compute them at run time, or once beforehand.";
    return "Split it, or load a large table with include_bytes!: several checks grow faster than a "
           "body's size.";
  }

  void OnItem(const Cost& cost) const {
    if (generics_.contains(cost.largest->label)) return;
    (*propose_)({.code = "costly_item",
                 .subject = NameOf(*cost.largest),
                 .location = LocationOf(*cost.largest),
                 .problem = Cat("takes ", CpuOf(cost), " to compile."),
                 .advice = Cat(AdviceForItem(cost.sum), " The saving is for halving it."),
                 .after = cost.TakenFrom(evidence_->graph, 0.5),
                 .rows = {Grouping::kItem, {NameOf(*cost.largest)}}});
  }

  const BuildEvidence* evidence_;
  const Propose* propose_;
  std::map<std::string, std::string, std::less<>> roots_;  // Of own crates, by name.
  std::set<std::string> generics_;                         // Those that have their advice.
};

}  // namespace

void AdviseOnCode(const BuildEvidence& evidence, const Propose& propose) {
  CodeAdviser(evidence, propose).Advise();
}

}  // namespace perfkit::rustc
