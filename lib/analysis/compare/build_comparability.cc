#include "analysis/compare/build_comparability.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/dialects/dialect.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"

namespace perfkit {
namespace {

struct Recording {
  const Summary* summary = nullptr;
  std::string name;  // "the base", or "run 2 of the change".
};

// As in CrateRun::costly_events, for the whole recording.
std::optional<std::string> CostlyEventsOf(const Summary& summary) {
  if (summary.crates.empty()) return std::nullopt;
  std::set<std::string> events;
  for (const CrateRun& run : summary.crates) {
    if (!run.costly_events) return std::nullopt;
    events.insert(run.costly_events->begin(), run.costly_events->end());
  }
  return absl::StrJoin(events, ",");
}

bool ReusedCache(const Summary& summary) { return summary.Totals().incremental_load_time > 0; }

// A crate may be compiled twice, for the host and for the target.
std::map<Crate, std::set<std::string>> ModesOf(const Summary& summary) {
  std::map<Crate, std::set<std::string>> modes;
  for (const CrateRun& run : summary.crates) {
    if (!run.mode.empty()) modes[WithoutVersion(run.crate)].insert(run.mode);
  }
  return modes;
}

class Doubts {
 public:
  void Compare(const Recording& one, Lacking one_role, const Recording& other, Lacking other_role,
               const std::vector<std::string>& removed) {
    CheckCrates(one, one_role, other, {});
    CheckCrates(other, other_role, one, removed);
    CheckFinished(one, other);
    CheckFinished(other, one);
    CheckEvents(one, other);
    CheckCaches(one, other);
    CheckCaches(other, one);
    CheckModes(one, other);
  }

  // A base is rightly older than the sources.
  void CheckUpToDate(const Summary& change) {
    const Diagnostic* old = FindDiagnostic(change.diagnostics, "out_of_date");
    if (old == nullptr) return;
    found_.push_back(Diagnose("unfinished_build", "the change is not built: ", old->message));
  }

  Diagnostics Finish() && { return std::move(found_); }

 private:
  void CheckCrates(const Recording& lacking, Lacking role, const Recording& fuller,
                   const std::vector<std::string>& removed) {
    const auto missing =
        DialectOf(*lacking.summary)
            .crates->missing_crates(*lacking.summary, role, *fuller.summary, removed);
    if (missing.empty()) return;
    found_.push_back(Diagnose(
        "missing_crates", lacking.name, " lacks ", missing.size(), " of the ",
        fuller.summary->crates.size(), " ", DialectOf(*fuller.summary).unit_name, "s of ",
        fuller.name, " (", SomeOf(missing),
        "), as after a warm cache or a build that stopped early; record both from the same state",
        role == Lacking::kChange
            ? Prose(", or tell a gate what is gone for good with ", remedy::With("removed"))
            : Prose()));
  }

  // A compiler that fails leaves a sound profile of less work.
  void CheckFinished(const Recording& recording, const Recording& model) {
    const Summary& summary = *recording.summary;
    const auto reached_its_end = DialectOf(summary).crates->reached_its_end;
    const bool knows_sections = summary.event_count.has_value();
    if (!knows_sections || std::ranges::none_of(model.summary->crates, reached_its_end)) return;
    std::vector<std::string> unfinished;
    for (const CrateRun& run : summary.crates) {
      const auto same = std::ranges::find(model.summary->crates, WithoutVersion(run.crate),
                                          [](auto& each) { return WithoutVersion(each.crate); });
      const bool should_end =
          same != model.summary->crates.end() ? reached_its_end(*same) : summary.crates.size() > 1;
      if (should_end && !reached_its_end(run)) unfinished.push_back(run.label);
    }
    if (unfinished.empty()) return;
    found_.push_back(Diagnose("unfinished_profile", "in ", recording.name,
                              ", the compiler stopped before the end of ", SomeOf(unfinished),
                              "; record a build that succeeds"));
  }

  void CheckEvents(const Recording& one, const Recording& other) {
    std::optional<std::string> ones = CostlyEventsOf(*one.summary);
    std::optional<std::string> others = CostlyEventsOf(*other.summary);
    if (!ones || !others) {
      ones = DialectOf(*one.summary).crates->costly_events_in_rows(*one.summary);
      others = DialectOf(*other.summary).crates->costly_events_in_rows(*other.summary);
    }
    if (!ones || !others || ones == others) return;
    const auto shown = [](const std::string& events) {
      return events.empty() ? "the default events" : Cat("the events ", events);
    };
    found_.push_back(Diagnose("unlike_counting", "the recordings are not comparable: ", one.name,
                              " has ", shown(*ones), " and ", other.name, " ", shown(*others),
                              ", and recording takes time; record both or neither with ",
                              remedy::With("items")));
  }

  void CheckCaches(const Recording& warm, const Recording& cold) {
    if (!ReusedCache(*warm.summary) || ReusedCache(*cold.summary)) return;
    found_.push_back(Diagnose("not_comparable", warm.name, " reused an incremental cache and ",
                              cold.name, " did not"));
  }

  void CheckModes(const Recording& one, const Recording& other) {
    const auto others = ModesOf(*other.summary);
    for (const auto& [crate, modes] : ModesOf(*one.summary)) {
      const auto same = others.find(crate);
      if (same == others.end() || std::ranges::find_first_of(modes, same->second) != modes.end())
        continue;
      found_.push_back(Diagnose("not_comparable", crate.Label(), " is compiled as ", *modes.begin(),
                                " in ", one.name, " and as ", *same->second.begin(), " in ",
                                other.name));
      return;
    }
  }

  Diagnostics found_;
};

Recording RunOf(std::span<const Summary> side, size_t run, std::string_view name) {
  return {&side[run], side.size() == 1 ? std::string(name) : Cat("run ", run + 1, " of ", name)};
}

}  // namespace

Diagnostics ReasonsForDoubt(std::span<const Summary> base, std::span<const Summary> change,
                            const std::vector<std::string>& removed) {
  Doubts doubts;
  doubts.Compare(RunOf(base, 0, "the base"), Lacking::kBase, RunOf(change, 0, "the change"),
                 Lacking::kChange, removed);
  doubts.CheckUpToDate(change.back());
  for (const auto& [side, name] : {std::pair(base, "the base"), std::pair(change, "the change")}) {
    for (size_t run = 1; run < side.size(); ++run) {
      doubts.Compare(RunOf(side, 0, name), Lacking::kRepeat, RunOf(side, run, name),
                     Lacking::kRepeat, {});
    }
  }
  return std::move(doubts).Finish();
}

}  // namespace perfkit
