#include "analysis/build/evidence.h"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/build/inferred_build.h"
#include "analysis/build/source_evidence.h"
#include "analysis/graph/timing.h"
#include "analysis/summary/blame.h"
#include "base/containers.h"
#include "base/text/path_text.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit {
namespace {

enum Slot : uint8_t { kByLabel, kByThread, kByItem, kByMacro, kByGeneric, kByHeader };
constexpr std::array kGroupings = {Grouping::kLabel, Grouping::kThread,  Grouping::kItem,
                                   Grouping::kMacro, Grouping::kGeneric, Grouping::kHeader};

}  // namespace

void EvidenceCollector::Gathered::LeaveOutProfiler() {
  constexpr double kMostShare = 0.25;
  for (size_t index = 0; index < profiler_costs.size(); ++index) {
    BuildGraph::Step& step = evidence.graph.steps[index];
    const auto& [naming, recording] = profiler_costs[index];
    Shorten(step, {.parallel_cpu = naming});
    if (recording > 0)
      step.factor *= 1 - std::min(recording / (step.serial_time + step.parallel_time), kMostShare);
  }
}

void EvidenceCollector::AddTo(Wanted& wanted) {
  first_slot_ = wanted.groupings.size();
  wanted.groupings.insert(wanted.groupings.end(), kGroupings.begin(), kGroupings.end());
  wanted.own_only_from = first_slot_;
  if (is_alone_ && !set_->builds().empty()) wanted.selection.run_id = set_->builds().back()->run_id;
}

absl::Status EvidenceCollector::Take(size_t index, MemberAnalysis& member) {
  const bool is_of_another = !set_->builds().empty() &&
                             (!member.place || member.place->build != set_->builds().back().get());
  if (member.is_left_out || is_of_another) return absl::OkStatus();
  const std::string name = set_->NameOf(index);
  if (member.is_aggregate) return saved::NotOneSummary(name);
  const auto summaries = std::span(member.summaries).subspan(first_slot_, kGroupings.size());
  if (!summaries[kByLabel].ok()) return skipped_.Skip(index, summaries[kByLabel].status());

  Member& kept = members_.emplace_back(Member{.by_label = std::move(summaries[kByLabel]->front()),
                                              .loaded_crates = std::move(member.loaded_crates)});
  const Dialect& dialect = DialectOf(kept.by_label);
  const SummaryRow* naming =
      dialect.items != nullptr ? kept.by_label.Find(dialect.items->profiler_label) : nullptr;
  kept.profiler_cost = {
      naming != nullptr ? static_cast<double>(naming->cpu_time) : 0,
      static_cast<double>(kept.by_label.event_count.value_or(0)) * dialect.time_per_event};
  kept.by_label.rows = {};
  RETURN_IF_ERROR(CheckSameUnit(Unit(), kept.by_label.unit, name));
  RETURN_IF_ERROR(CheckSameCompiler(members_.front().by_label.compiler, dialect.compiler, name));
  if (member.place) kept.step = member.place->index;
  if (!member.place) {
    repetitions_.See(name, dialect.crates->repetition_key(name, kept.by_label.metadata,
                                                          kept.by_label.event_count));
  }
  Append(diagnostics_, kept.by_label.diagnostics);
  if (summaries[kByThread].ok() && !summaries[kByThread]->front().rows.empty()) {
    const std::vector<SummaryRow>& threads = summaries[kByThread]->front().rows;
    const SummaryRow* main = &*std::ranges::max_element(threads, {}, &SummaryRow::time);
    for (const SummaryRow& thread : threads) {
      if (&thread == main) continue;
      kept.longest_back_thread = std::max(kept.longest_back_thread, thread.cpu_time);
      kept.back_threads += thread.cpu_time;
    }
  }

  if (dialect.subjects != nullptr) {
    TakeSubjects(member, summaries, kept);
    return absl::OkStatus();
  }
  names_.insert(member.names.begin(), member.names.end());
  const auto blamed = summaries.first(kByHeader).subspan(kByItem);
  if (std::ranges::none_of(kept.by_label.crates, &CrateRun::is_own) ||
      !std::ranges::all_of(blamed, [](const auto& each) { return each.ok(); })) {
    return absl::OkStatus();
  }
  for (auto& each : blamed) kept.blamed.push_back(std::move(each->front()));
  has_items_ |= FindDiagnostic(kept.blamed.front().diagnostics, "no_arguments") == nullptr;
  return absl::OkStatus();
}

// A build has thousands of files with hundreds of rows each, so only numbers are kept.
void EvidenceCollector::TakeSubjects(const MemberAnalysis& member,
                                     std::span<absl::StatusOr<std::vector<Summary>>> summaries,
                                     Member& kept) {
  if (!summaries[kByHeader].ok() || !summaries[kByGeneric].ok()) return;
  has_items_ = true;
  std::string_view directory;
  if (const auto& place = member.place)
    directory = place->build->run_id.empty() ? place->step().directory : place->build->root;
  for (const SummaryRow& row : summaries[kByHeader]->front().rows) {
    if (IsItemLabel(row.label))
      kept.header_times.emplace_back(headers_.Intern(PathFrom(directory, row.label)), row.cpu_time);
  }
  for (const SummaryRow& row : summaries[kByGeneric]->front().rows) {
    if (IsItemLabel(row.label))
      kept.instance_times.emplace_back(instances_.Intern(row.label), row.cpu_time);
  }
}

StepEvidence EvidenceCollector::EvidenceOf(Member& member) const {
  StepEvidence evidence{.loaded_crates = std::move(member.loaded_crates),
                        .header_times = std::move(member.header_times),
                        .instance_times = std::move(member.instance_times)};
  const std::array targets = {&evidence.items, &evidence.macros, &evidence.generics};
  for (size_t slot = 0; slot < member.blamed.size(); ++slot) {
    Summary& summary = member.blamed[slot];
    ApplyNames(names_, Naming::kLast, summary);
    std::erase_if(summary.rows, [](const SummaryRow& row) { return !IsItemLabel(row.label); });
    for (const SummaryRow& row : summary.rows) {
      const ItemName* name = DialectOf(summary).items->find_name(names_, row.label);
      if (name != nullptr && name->written_by) evidence.writers[row.label] = name->written_by->name;
    }
    *targets[slot] = std::move(summary.rows);
  }
  return evidence;
}

absl::Status EvidenceCollector::InferBuild(Gathered& gathered) {
  std::vector<const Summary*> summaries;
  summaries.reserve(members_.size());
  for (const Member& member : members_) summaries.push_back(&member.by_label);
  std::vector<std::optional<size_t>> steps;
  ASSIGN_OR_RETURN(gathered.evidence.build, InferredBuild(summaries, steps));
  for (size_t member = 0; member < members_.size(); ++member) members_[member].step = steps[member];
  gathered.diagnostics.push_back(
      Diagnose("no_build_record", "these profiles come without a record of their build, so ",
               gathered.evidence.build.is_cargos()
                   ? "the runs of build scripts and the lines of manifests are missing, and CPU "
                     "times and edges are estimates"
                   : "links, generators and edges are missing, and CPU times are estimates",
               "; `perfkit record` keeps them all in the folder that it writes"));
  repetitions_.AddDiagnosticTo(gathered.diagnostics);
  return absl::OkStatus();
}

absl::StatusOr<EvidenceCollector::Gathered> EvidenceCollector::Finish(const Monitor& monitor) && {
  RETURN_IF_ERROR(status_);
  Gathered gathered{.diagnostics = set_->diagnostics()};
  // A caching wrapper may have left a build without any profile.
  if (set_->size() > 0 || set_->builds().empty()) {
    ASSIGN_OR_RETURN(gathered.diagnostics, std::move(skipped_).Finish());
  }
  Append(gathered.diagnostics, diagnostics_);
  BuildEvidence& evidence = gathered.evidence;
  if (set_->builds().empty()) {
    RETURN_IF_ERROR(InferBuild(gathered));
  } else {
    evidence.build = *set_->builds().back();
    const auto profiles = static_cast<size_t>(std::ranges::count_if(
        evidence.build.steps, [](auto& step) { return step.profile.has_value(); }));
    if (members_.size() < profiles)
      gathered.diagnostics.push_back(LostProfiles(members_.size(), profiles));
  }

  gathered.dialect = &DialectOf(evidence.build);
  evidence.has_items = has_items_;
  evidence.instances = instances_.ToVector();
  evidence.steps.resize(evidence.build.steps.size());
  gathered.profiler_costs.resize(evidence.steps.size());
  std::vector<std::optional<StepShape>> shapes(evidence.steps.size());
  for (Member& member : members_) {
    if (!member.step) continue;
    if (!gathered.dialect->schedule_stages.empty()) {
      shapes[*member.step] = {SectionTime(member.by_label.sections, kBackendSection),
                              member.longest_back_thread, member.back_threads};
    }
    evidence.steps[*member.step] = EvidenceOf(member);
    gathered.profiler_costs[*member.step] = member.profiler_cost;
  }
  if (!evidence.build.is_cargos()) {
    ReadOptions options = set_->options();
    options.monitor = monitor;
    RETURN_IF_ERROR(AddSourceEvidence(headers_, options, evidence, gathered.diagnostics));
  }
  evidence.graph = GraphOf(evidence.build, shapes);
  return gathered;
}

}  // namespace perfkit
