#include "analysis/costs/comparability.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"

namespace perfkit::costs {
namespace {

using Words = std::vector<std::string>;

class Doubts {
 public:
  void TakeFrom(std::string_view side, const CostProfile& profile) {
    for (const Diagnostic& each : profile.diagnostics) {
      auto [message, remedies] = Prose(side, ": ", Quoted(each)).In(AsFlag);
      found_.push_back({each.code, std::move(message), std::move(remedies)});
    }
    if (profile.is_partial &&
        std::ranges::count(profile.diagnostics, Doubt::kMissingEvidence, DoubtOf) == 0) {
      found_.push_back(Diagnose("damaged_file", side, ": some of it is missing"));
    }
    if (profile.run && !profile.run->unstable.empty()) {
      found_.push_back(Diagnose("unstable_counts", side, ": the counts of ",
                                Counted(profile.run->unstable.size(), "function"),
                                " moved between repeats, so a small difference may be noise"));
    }
  }

  void Compare(std::string_view what, std::string_view base, std::string_view change,
               Code code = "not_comparable") {
    if (base == change) return;
    found_.push_back(Diagnose(code, "the two sides differ in ", what, ": ", Shown(base),
                              " against ", Shown(change)));
  }

  // Shows only the words that the other side lacks.
  void CompareSets(std::string_view what, const Words& base, const Words& change,
                   Code code = "not_comparable") {
    Compare(what, Without(base, change), Without(change, base), code);
  }

  Diagnostics Finish() && { return std::move(found_); }

 private:
  static std::string Shown(std::string_view text) {
    return text.empty() ? "none" : Cat("'", ShortenedTo(160, text), "'");
  }

  static std::string Without(Words words, const Words& others) {
    std::erase_if(words, [&](const auto& word) { return std::ranges::count(others, word) > 0; });
    return absl::StrJoin(words, " ");
  }

  Diagnostics found_;
};

// Without those that only choose what Valgrind says, and when it dumps.
Words FlagsOf(const RunRecord& run) {
  Words flags = run.flags;
  std::erase_if(flags, [](const std::string& flag) {
    return flag == "-q" || flag.starts_with("--dump-before=") || flag.starts_with("--log-");
  });
  return flags;
}

// The flags that choose which code is counted.
Words ScopeOf(const RunRecord& run) {
  constexpr std::array kOptions = {"--instr-at", "--collect-atstart", "--toggle-collect",
                                   "--zero-before", "--trace-children"};
  Words flags;
  std::ranges::copy_if(run.flags, std::back_inserter(flags), [&](const std::string& flag) {
    return std::ranges::any_of(kOptions,
                               [&](const char* start) { return flag.starts_with(start); });
  });
  return flags;
}

size_t ProcessCount(const CostProfile& profile) {
  std::set<std::optional<uint64_t>> processes;
  for (const CostPart& part : profile.parts) processes.insert(part.pid);
  return processes.size();
}

// Two builds rightly differ in the program and in the folders of its inputs.
std::string ArgumentsOf(const RunRecord& run) {
  Words words;
  for (size_t i = 1; i < run.command.size(); ++i) {
    const std::string& word = run.command[i];
    words.emplace_back(word.find(' ') == std::string::npos ? BaseName(word) : word);
  }
  return absl::StrJoin(words, " ");
}

}  // namespace

Diagnostics ReasonsForDoubt(const CostProfile& base, const CostProfile& change) {
  Doubts doubts;
  doubts.TakeFrom("base", base);
  doubts.TakeFrom("change", change);
  if (base.run && change.run) {
    doubts.Compare("Valgrind", base.run->valgrind, change.run->valgrind);
    doubts.CompareSets("Valgrind's flags", FlagsOf(*base.run), FlagsOf(*change.run));
    doubts.CompareSets("what was counted", ScopeOf(*base.run), ScopeOf(*change.run),
                       "unlike_counting");
    doubts.Compare("architecture", base.run->architecture, change.run->architecture);
    doubts.Compare("CPU", base.run->cpu, change.run->cpu);
    doubts.Compare("libc", base.run->libc, change.run->libc);
    doubts.CompareSets("variables", base.run->variables, change.run->variables);
    doubts.Compare("arguments", ArgumentsOf(*base.run), ArgumentsOf(*change.run));
  } else {
    doubts.Compare("Valgrind", base.parts.front().creator, change.parts.front().creator);
    doubts.Compare("simulated caches", base.parts.front().caches, change.parts.front().caches);
    // A run's record lists its files. Without one, a process that is gone may be a file that is.
    if (ProcessCount(change) < ProcessCount(base)) {
      doubts.Compare("processes", Cat(ProcessCount(base)), Cat(ProcessCount(change)));
    }
    doubts.CompareSets("events", base.events, change.events);
  }
  return std::move(doubts).Finish();
}

Diagnostics ReasonsForDoubt(const CostSummary::Region* base, const CostSummary::Region* change,
                            const std::vector<std::string>& removed) {
  const std::string& name = (base != nullptr ? base : change)->name;
  const std::string region = Cat("the region '", RegionLabel(name, false), "'");
  if (base != nullptr && change != nullptr) {
    if (base->runs == change->runs) return {};
    return {Diagnose("not_comparable", region, " ran ", Counted(base->runs, "time"),
                     " in the base and ", change->runs, " in the change")};
  }
  Diagnostics found = {Diagnose("unpaired_region", "only the ", base != nullptr ? "base" : "change",
                                " has ", region, ", so no total or gate covers it")};
  // What lies outside the marked regions comes and goes with the harness.
  if (change == nullptr && !name.empty() && std::ranges::count(removed, name) == 0) {
    found.push_back(Diagnose("vanished_region", "the change did not run ", region,
                             "; if it is gone for good, name it with ", remedy::With("removed")));
  }
  return found;
}

}  // namespace perfkit::costs
