#include "analysis/summary/sum.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <vector>

#include "analysis/events/each_member.h"
#include "analysis/summary/build_time.h"
#include "base/containers.h"
#include "base/saturating.h"
#include "model/build_terms.h"
#include "model/distinct_names.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

void AddSections(std::vector<Section>& sum, const std::vector<Section>& more) {
  for (const Section& section : more) {
    auto same = std::ranges::find(sum, section.name, &Section::name);
    if (same == sum.end()) same = sum.insert(same, {.name = section.name});
    same->value = SaturatingAdd(same->value, section.value);
  }
  constexpr std::array kOrder = {kFrontendSection, kBackendSection, kLinkerSection};
  std::ranges::stable_sort(
      sum, {}, [&](const Section& section) { return std::ranges::find(kOrder, section.name); });
}

}  // namespace

absl::Status SummarySum::Add(Summary summary, std::string_view name, UnknownShare unknown) {
  rules_ = DialectOf(summary).crates;
  repetitions_.See(name, rules_->repetition_key(name, summary.metadata, summary.event_count));
  unknown_labels_.See(name, unknown, summary.diagnostics);
  if (count_++ == 0) {
    sum_ = {.unit = summary.unit,
            .grouping = summary.grouping,
            .wall_time = 0,
            .event_count = 0,
            .cpu_time = 0,
            .compiler = summary.compiler};
    first_ = std::move(summary);
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckSameUnit(sum_.unit, summary.unit, name));
  RETURN_IF_ERROR(CheckSameCompiler(sum_.compiler, summary.compiler, name));
  if (first_) Merge(*std::exchange(first_, std::nullopt));
  Merge(std::move(summary));
  return absl::OkStatus();
}

void SummarySum::Merge(Summary summary) {
  AddRows(summary);
  Append(sum_.crates, summary.crates);
  variants_.resize(sum_.crates.size(),
                   summary.metadata ? rules_->variant_key(*summary.metadata) : "");
  for (const auto& [label, value] : summary.artifact_sizes) {
    artifact_sizes_[label] = SaturatingAdd(artifact_sizes_[label], value);
  }
  AddSections(sum_.sections, summary.sections);
  sum_.total_time = SaturatingAdd(sum_.total_time, summary.total_time);
  if (!summary.wall_time) sum_.wall_time.reset();
  if (!summary.cpu_time) sum_.cpu_time.reset();
  if (sum_.cpu_time) sum_.cpu_time = SaturatingAdd(*sum_.cpu_time, *summary.cpu_time);
  sum_.is_cpu_time_estimated |= summary.is_cpu_time_estimated;
  AddSections(sum_.outside_compiler, summary.outside_compiler);
  if (!summary.event_count) sum_.event_count.reset();
  if (sum_.event_count) sum_.event_count = SaturatingAdd(*sum_.event_count, *summary.event_count);
  Append(sum_.diagnostics, summary.diagnostics);
}

void SummarySum::AddRows(Summary& summary) {
  const Grouping by = summary.grouping;
  for (SummaryRow& row : summary.rows) {
    // The rows of a saved set have their final labels already.
    const bool is_own = summary.crates.size() == 1 && by != Grouping::kLabel &&
                        by != Grouping::kMacro &&
                        (!HasPhases(by) || rules_->defines(summary.crates[0].crate, row.label));
    const size_t owner = is_own ? sum_.crates.size() : kShared;
    if (const auto known = row_by_key_.find(RowKey(row.label, owner)); known != row_by_key_.end()) {
      MergeRow(*known->second, row);
      continue;
    }
    SummaryRow& kept = rows_.emplace_back(owner, std::move(row)).second;
    row_by_key_.emplace(RowKey(kept.label, owner), &kept);
  }
  if (summary.remainder) {
    if (!sum_.remainder) sum_.remainder = {.label = "(others)"};
    sum_.remainder->Add(*summary.remainder);
  }
}

// A diff pairs crates by these labels, so the numbers must not depend on the names of files.
void SummarySum::NumberNamesakes() {
  std::vector<size_t> order(sum_.crates.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) {
    const CrateRun& run = sum_.crates[index];  // That of a saved build has a number already.
    return std::tuple(std::string_view(variants_[index]), run.label.size(),
                      std::string_view(run.label), run.start_time);
  });
  DistinctNames labels;
  for (const size_t index : order) {
    CrateRun& run = sum_.crates[index];
    run.label = labels.Take(run.crate.Label());
  }
}

std::vector<SummaryRow> SummarySum::FinishRows() {
  const std::vector<bool> ambiguous = rules_->ambiguous_runs(sum_.crates);
  const auto label_of = [&](const std::string& label, size_t owner) {
    if (owner == kShared) return label;
    const std::string& crate = sum_.crates[owner].label;
    if (IsByRun(sum_.grouping)) return crate;
    if (sum_.grouping == Grouping::kThread) return Cat(crate, ": ", label);
    return ambiguous[owner] ? Cat(label, " [", crate, "]") : label;
  };
  row_by_key_ = {};
  std::vector<SummaryRow> rows;
  rows.reserve(rows_.size());
  for (; !rows_.empty(); rows_.pop_front()) {
    auto& [owner, row] = rows_.front();
    row.label = label_of(row.label, owner);
    rows.push_back(std::move(row));
  }
  // A generic function's own row and its instances in other crates meet here.
  rows = JoinedByLabel(std::move(rows));
  SortRows(rows);
  return rows;
}

Summary SummarySum::Finish() && {
  unknown_labels_.AddDiagnosticTo(first_ ? first_->diagnostics : sum_.diagnostics);
  if (first_) return *std::move(first_);
  NumberNamesakes();
  sum_.rows = FinishRows();
  repetitions_.AddDiagnosticTo(sum_.diagnostics);
  for (const auto& [label, value] : artifact_sizes_) {
    sum_.artifact_sizes.push_back({.label = label, .value = value});
  }
  if (sum_.wall_time) sum_.wall_time = CoveredTime(sum_.crates);
  return std::move(sum_);
}

}  // namespace perfkit
