#include "analysis/costs/comparability.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "analysis/costs/folding.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/diagnostic_codes.h"

namespace perfkit::costs {
namespace {

using Words = std::vector<std::string>;

class Doubts {
 public:
  void TakeFrom(std::string_view side, const CostProfile& profile) {
    for (const auto& [code, message] : profile.diagnostics) {
      found_.push_back({code, Cat(side, ": ", message)});
    }
    if (profile.run && !profile.run->unstable.empty()) {
      found_.push_back(Diagnose("unstable_counts", side, ": the counts of ",
                                Counted(profile.run->unstable.size(), "function"),
                                " moved between repeats, so a small difference may be noise"));
    }
  }

  void Compare(std::string_view what, std::string_view base, std::string_view change) {
    if (base == change) return;
    found_.push_back(Diagnose("not_comparable", "the two sides differ in ", what, ": ", Shown(base),
                              " against ", Shown(change)));
  }

  // Shows only the words that the other side lacks.
  void CompareSets(std::string_view what, const Words& base, const Words& change) {
    Compare(what, Without(base, change), Without(change, base));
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
    doubts.CompareSets("Valgrind's flags", base.run->flags, change.run->flags);
    doubts.Compare("architecture", base.run->architecture, change.run->architecture);
    doubts.Compare("CPU", base.run->cpu, change.run->cpu);
    doubts.Compare("libc", base.run->libc, change.run->libc);
    doubts.CompareSets("variables", base.run->variables, change.run->variables);
    doubts.Compare("arguments", ArgumentsOf(*base.run), ArgumentsOf(*change.run));
  } else {
    doubts.Compare("Valgrind", base.parts.front().creator, change.parts.front().creator);
    doubts.Compare("simulated caches", base.parts.front().caches, change.parts.front().caches);
    doubts.CompareSets("events", base.events, change.events);
  }
  return std::move(doubts).Finish();
}

}  // namespace perfkit::costs
