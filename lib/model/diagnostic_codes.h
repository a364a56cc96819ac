// Every diagnostic code, and what it means for a gate. docs/diagnostics.md explains each to users.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/prose.h"
#include "base/text/text.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit {

// How far a result that has the diagnostic can be trusted. A gate judges nothing from
// kNotComparable on.
enum class Doubt : uint8_t {
  kNone,
  kOtherCause,  // Something beside the change may hide a regression.
  kNotComparable,
  kMissingEvidence,
};

struct CodeEntry {
  std::string_view name;
  Doubt doubt = Doubt::kNone;
  // What is missing lies outside the marked regions that both sides ran, so those can still trip.
  bool spares_regions = false;
};

inline constexpr auto kDiagnosticCodes = std::to_array<CodeEntry>({
    // Reading
    {"damaged_file", Doubt::kMissingEvidence},
    {"skipped_file", Doubt::kMissingEvidence},
    {"stale_traces"},
    {"out_of_date"},
    {"other_compiler"},
    // Self-profiles
    {"unfinished_profile", Doubt::kMissingEvidence},
    {"unfinished_build", Doubt::kMissingEvidence},
    {"missing_crates", Doubt::kMissingEvidence},
    {"repeated_crates", Doubt::kNotComparable},
    {"reversed_intervals"},
    {"overlapping_intervals"},
    {"invalid_labels"},
    {"unknown_labels"},
    {"no_arguments"},
    {"partial_summary"},
    {"single_run"},
    {"estimated_runs", Doubt::kOtherCause},
    // Comparing
    {"unlike_counting", Doubt::kNotComparable},
    {"not_comparable", Doubt::kOtherCause},
    // Recording
    {"missing_profiles", Doubt::kMissingEvidence},
    {"folder_removed", Doubt::kMissingEvidence},
    {"wrapper_unused", Doubt::kMissingEvidence},
    {"nothing_rebuilt"},
    {"earlier_profiles"},
    {"cold_cache"},
    {"unrecorded_work"},
    {"flags_in_outputs"},
    // Explaining
    {"no_build_record"},
    {"poor_replay"},
    {"busy_machine"},
    {"fresh_steps"},
    {"partial_build"},
    {"no_sources"},
    // Views
    {"trace_trimmed"},
    {"counts_as_time"},
    {"base_unused"},
    // Valgrind
    {"unfinished_process", Doubt::kMissingEvidence, true},
    {"stale_run", Doubt::kMissingEvidence},
    {"mixed_events", Doubt::kMissingEvidence},
    {"fork_or_exec", Doubt::kMissingEvidence},
    {"exec_cost_at_risk", Doubt::kMissingEvidence},
    {"marks_in_whole_process", Doubt::kMissingEvidence},
    {"vanished_region", Doubt::kMissingEvidence, true},
    {"unpaired_region"},
    {"unstable_counts"},
    {"no_obj_skip"},
    // History
    {"failed_benchmark", Doubt::kMissingEvidence, true},
    {"damaged_object", Doubt::kMissingEvidence},
    {"missing_baseline", Doubt::kMissingEvidence, true},
    {"vanished_series", Doubt::kMissingEvidence, true},
    {"new_series"},
    {"pruned_detail"},
    {"not_packed"},
    {"uncommitted_edits"},
    // Merges
    {"merger_warning"},
    {"delete_failed"},
    {"resumed_merge"},
    {"input_in_use"},
    {"unknown_targets"},
    // Pipelines
    {"stale_profile"},
    {"fit_unknown"},
    {"slower_build"},
    {"not_published"},
    {"use_not_verified", Doubt::kMissingEvidence},
    {"stale_benchmark", Doubt::kMissingEvidence},
    {"no_benchmarks", Doubt::kMissingEvidence},
    // doctor
    {"missing_tool"},
    {"broken_tool"},
    {"no_fitting_merger"},
});

// A code of that table. It is made from a literal, and one that the table lacks does not compile.
class Code {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): callers write the literal alone.
  consteval Code(const char* name)
      : name_(kDiagnosticCodes
                  .at(std::ranges::find(kDiagnosticCodes, name, &CodeEntry::name) -
                      kDiagnosticCodes.begin())
                  .name) {}

  std::string_view name() const { return name_; }
  bool IsOf(const Diagnostic& diagnostic) const { return diagnostic.code == name_; }

 private:
  std::string_view name_;
};

// The library makes every diagnostic with this, other than those that it reads from a file.
// Results are the same bytes from every front end, so remedies are worded as flags.
template <typename... Parts>
Diagnostic Diagnose(Code code, const Parts&... message) {
  auto [text, remedies] = Prose(message...).In(AsFlag);
  return {std::string(code.name()), std::move(text), std::move(remedies)};
}

// Its message, for an error to quote. The error's front end then words the remedies.
inline Prose Quoted(const Diagnostic& diagnostic) {
  return Prose::From(AsFlag, {diagnostic.message, diagnostic.remedies});
}

// A code that the table lacks, such as one of the caller's own, casts no doubt.
inline CodeEntry EntryOf(const Diagnostic& diagnostic) {
  const auto* entry = std::ranges::find(kDiagnosticCodes, diagnostic.code, &CodeEntry::name);
  return entry == kDiagnosticCodes.end() ? CodeEntry() : *entry;
}

inline Doubt DoubtOf(const Diagnostic& diagnostic) { return EntryOf(diagnostic).doubt; }

// The first with that code, or null.
inline const Diagnostic* FindDiagnostic(const Diagnostics& diagnostics, Code code) {
  const auto found = std::ranges::find(diagnostics, code.name(), &Diagnostic::code);
  return found == diagnostics.end() ? nullptr : &*found;
}

inline void EraseDiagnostics(Diagnostics& diagnostics, Code code) {
  std::erase_if(diagnostics, [&](const Diagnostic& each) { return code.IsOf(each); });
}

}  // namespace perfkit
