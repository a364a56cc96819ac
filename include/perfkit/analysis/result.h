// What a call found, as named tables plus diagnostics: what the command prints and the C ABI hands
// over. docs/columns.md lists each table's columns. The folders render, storage, cargo and pgo each
// have a result.h with ToResult for their own values.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/analysis/gate.h"
#include "perfkit/base/table_writer.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit {

// It owns what it shows, and is immutable, cheap to copy and safe to share between threads.
class Result {
 public:
  // The main table first. Every result has "diagnostics", and every comparison has "gates".
  const std::vector<std::string>& table_names() const;
  // Makes the table anew on each call. An unknown name is kInvalidArgument, and so is an unknown
  // event in the CostView of a table that needs one.
  absl::StatusOr<Table> MakeTable(std::string_view name) const;

  const Diagnostics& diagnostics() const;
  std::span<const GateResult> gates() const;
  // The worst of the gates' verdicts, or nothing if there is no gate.
  std::optional<GateVerdict> verdict() const { return VerdictOf(gates()); }

  // CSV is the main table, text and Markdown are the value's Describe, and JSON is its Write…Json.
  // A value that has no such function shows its main table instead.
  absl::Status Write(const PrintOptions& options, Sink& sink) const;

  // For the library's own use.
  struct Parts;
  explicit Result(Parts parts);

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// An argument that a Result keeps. To avoid a copy, pass the value with std::move, or pass a
// pointer to it that is not null.
// NOLINTBEGIN(google-explicit-constructor)
template <typename T>
class Kept {
 public:
  Kept(const T& value) : value_(std::make_shared<const T>(value)) {}
  Kept(T&& value) : value_(std::make_shared<const T>(std::move(value))) {}
  Kept(std::shared_ptr<const T> value) : value_(std::move(value)) {}
  Kept(std::shared_ptr<T> value) : value_(std::move(value)) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

 private:
  std::shared_ptr<const T> value_;
};
// NOLINTEND(google-explicit-constructor)

class Profile;
struct Aggregate;
struct CallTree;
struct CostComparison;
struct Explanation;
struct Summary;
struct SummaryDiff;

// For a call that finds nothing but diagnostics, such as WriteReport.
Result ToResult(Diagnostics diagnostics);

// "facts".
Result ToResult(const Profile& profile);
// "rows", one per node.
Result ToResult(const Kept<CallTree>& tree);
// "rows", "facts", "sections", "artifact_sizes", "crates", "phases", "outside_compiler",
// "macros" and "remainder".
Result ToResult(const Kept<Summary>& summary);
// "rows", "facts", "sections", "artifact_sizes", "crates", "totals", "self_times" and "remainder".
// For a verdict, call Judge first.
Result ToResult(const Kept<SummaryDiff>& diff);
// "rows": the first `top`, or all for 0.
Result ToResult(const Kept<Aggregate>& aggregate, size_t top = 0);
// "findings", "facts", "steps", "needs", "critical_path", "dependencies" and "fresh". `top` is as
// for its Describe.
Result ToResult(const Kept<Explanation>& explanation, size_t top = 0);

// These two have "rows", "totals" and "regions", and a comparison also has "facts".
Result ToResult(const Kept<CostProfile>& profile, const CostView& view = {});
Result ToResult(const Kept<CostComparison>& comparison, const CostView& view = {});

}  // namespace perfkit
