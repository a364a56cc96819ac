// Results over commits: what changed where, and how a commit compares with its base.
// storage/history_store.h keeps and reads them, and docs/history.md has the methods.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "perfkit/analysis/result.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/series.h"

namespace perfkit {

// The parts of a series that moved most between two commits.
struct Causes {
  struct Part {
    std::string name;
    std::string file;                // Of a function.
    std::optional<uint64_t> base;    // Its own cost. Absent for what is new.
    std::optional<uint64_t> change;  // Absent for what vanished.
  };

  std::string kind;  // "function", "crate", "file" or "activity". Empty if there is no detail.
  std::string unit;  // As in SeriesInfo. A build's parts are in CPU time.
  std::vector<Part> parts;  // Largest difference first.
};

// One branch. A `commit` in here is an index into `commits`.
struct History {
  struct Commit {
    std::string id;
    std::string parent;  // The first. Empty when unknown.
    uint64_t time = 0;   // Seconds since the Unix epoch.
  };

  struct Point {
    size_t commit = 0;
    double value = 0;  // The median, if the commit was measured several times.
  };

  struct Change {
    enum class Kind : uint8_t { kStep, kDrift };

    Kind kind = Kind::kStep;
    size_t commit = 0;  // The first that most likely has it.
    // It happened after `base` and by `last`. Both were measured.
    size_t base = 0;
    size_t last = 0;
    bool is_one_commit = false;  // Nothing lies between those two, measured or not.
    // Estimates, for a noisy series. A drift's leave out any step inside it.
    double before = 0;
    double after = 0;
    std::optional<double> percent;  // Nothing for a change from 0.
    bool is_worse = false;
    Causes causes;
  };

  struct Series {
    SeriesInfo info;
    std::vector<Point> points;
    std::vector<Change> changes;  // Oldest first.
  };

  struct Finding {
    size_t series = 0;
    size_t change = 0;  // Among that series'.
  };

  std::string branch;
  std::vector<Commit> commits;  // Each after its parent, and otherwise by time.
  std::vector<Series> series;
  std::vector<Finding> findings;  // Every change: those of main measures first, then by size.
  Diagnostics diagnostics;
};

struct HistoryComparison {
  // Results of other kinds, names or machines may each have a base of their own.
  struct Base {
    std::string commit;
    std::string reason;  // Why this one, for people: "the merge base with main".
  };

  enum class Trend : uint8_t { kWorse, kBetter, kVanished, kNew, kSame };

  struct Row {
    SeriesInfo series;
    std::string base_commit;
    // For a noisy series whose base is in line with the commits before it, the median of those.
    std::optional<double> base;
    std::optional<double> change;
    std::optional<double> margin;  // How far it moves by chance. Unknown for a short past.
    Trend trend = Trend::kSame;
    std::optional<GateVerdict> verdict;  // Absent unless a gate limits it.
    Causes causes;
  };

  std::string commit;  // Of the change. Empty when unknown.
  std::vector<Base> bases;
  std::vector<Row> rows;  // The judged and main ones first, then by trend and by size.
  std::vector<GateResult> gates;
  Diagnostics diagnostics;
};

// "points", "series", "changes", "causes" and "facts". Text and Markdown list the first `top`
// changes of main measures, or all for 0.
Result ToResult(const Kept<History>& history, size_t top = 0);
// "rows", "causes", "bases", "facts" and "gates". Text and Markdown list the first `top` that
// moved.
Result ToResult(const Kept<HistoryComparison>& comparison, size_t top = 0);

// The latest commit's figures, in Bencher's metric format. That has no place for a machine, so it
// is kInvalidArgument if two series would have one name.
absl::Status WriteBencherJson(const History& history, Sink& sink);

}  // namespace perfkit
