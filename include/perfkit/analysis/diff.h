// What changed between two profiles, builds or saved results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/gate.h"
#include "perfkit/base/document.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// One figure on both sides. With repeated runs, each side's is its median.
struct Change {
  std::string name;
  std::optional<uint64_t> base;    // Absent for what is new.
  std::optional<uint64_t> change;  // Absent for what vanished.
  // With repeated runs: whether the difference is no more than `margin`, which is how closely the
  // runs fix it with 95% confidence.
  std::optional<bool> within_noise;
  std::optional<double> margin;

  int64_t Difference() const;
  // Of the base. -100 for what vanished; otherwise nothing where the base is 0.
  std::optional<double> Percent() const;
};

struct RowChange {
  Change self_time;  // Its name is the row's label.
  SummaryRow base;   // All zero for a new row.
  SummaryRow change;
  std::optional<Change> cpu_time;  // If the diff `is_by_cpu_time`.
};

struct SummaryDiff {
  Unit unit;
  Grouping grouping = Grouping::kLabel;
  size_t base_runs = 1;
  size_t change_runs = 1;

  std::vector<RowChange> rows;         // Largest change in self time first, up or down.
  std::optional<RowChange> remainder;  // The sum of the rows past DiffOptions::top.
  Change total_time;
  std::optional<Change> wall_time;
  std::vector<Change> sections;
  std::vector<Change> artifact_sizes;  // From most growth to most shrinkage.
  // Each crate's `total_time`, if either side has several. Largest change first. A crate whose
  // version alone changed is one entry: "syn 1.0.109 → 2.0.87".
  std::vector<Change> crates;
  Diagnostics diagnostics;        // Both sides' own, and each reason why they may not compare.
  std::vector<GateResult> gates;  // What Judge found.
  bool has_check = false;  // A side only checked some crates, so its sizes of code leave them out.
  std::optional<Change> cpu_time;  // Only if `record` measured it in every run.
  bool is_by_cpu_time = false;     // Then that orders `rows`, and is the figure of `crates`.
  std::string compiler = "rustc";  // As in a Summary.

  // Fills `gates`. A measure is "total_time", which is the default, "cpu_time", "wall_time" or an
  // artifact's label. It is kFailedPrecondition if a side lacks the measure, or if `diagnostics`
  // say that evidence is missing or that the sides do not compare.
  absl::Status Judge(const std::vector<Gate>& limits);

  // Whether a gate on `total_time` would trip. False for one that is inconclusive.
  absl::StatusOr<bool> GrewMoreThan(double percent) const;
};

struct DiffOptions {
  // Leaves out the rows and artifacts whose label holds any of these. Totals still include them.
  std::vector<std::string> exclude;
  size_t top = 0;  // The most rows to keep, or 0 for no limit.
  // The crates that the change no longer builds. A dependency that went need not be named.
  std::vector<std::string> removed;
  // Compares rows and crates by CPU time, if both sides measured it. The command does for people.
  bool by_cpu_time = false;
};

// Fails if the two differ in unit, grouping or compiler.
absl::StatusOr<SummaryDiff> Diff(const Summary& base, const Summary& change,
                                 const DiffOptions& options = {});

// The same for one run or more on each side. SummarizeRuns makes them.
absl::StatusOr<SummaryDiff> DiffRuns(std::span<const Summary> base, std::span<const Summary> change,
                                     const DiffOptions& options = {});

// Every row, the remainder last, with the change in every column.
Table ToTable(const SummaryDiff& diff);
Document Describe(const SummaryDiff& diff);

// With the keys of measureme's `summarize diff --json`, and more.
absl::Status WriteDiffJson(const SummaryDiff& diff, Sink& sink);

}  // namespace perfkit
