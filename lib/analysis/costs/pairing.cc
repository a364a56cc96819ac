#include "analysis/costs/pairing.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "analysis/costs/folding.h"
#include "analysis/costs/symbols.h"
#include "base/saturating.h"

namespace perfkit::costs {
namespace {

using Function = CostSummary::Function;

constexpr std::string_view kNameless = "(code without symbols)";

// How many of the last components of the object's and the file's path must agree.
struct Likeness {
  size_t object;
  size_t file;
};

// Ever less must agree, which gets past other build folders, then a renamed program, and last a
// renamed source file. A round pairs only functions that nothing else could be taken for.
constexpr size_t kWhole = 1000;
constexpr auto kRounds = std::to_array<Likeness>({{kWhole, kWhole},
                                                  {3, 3},
                                                  {2, 2},
                                                  {2, 1},
                                                  {1, 8},
                                                  {1, 6},
                                                  {1, 5},
                                                  {1, 4},
                                                  {1, 3},
                                                  {1, 2},
                                                  {1, 1},
                                                  {0, 3},
                                                  {0, 2},
                                                  {0, 1},
                                                  {1, 0},
                                                  {0, 0}});

std::string_view LastComponents(std::string_view path, size_t count) {
  size_t start = path.size();
  for (; count > 0 && start > 0; --count) {
    start = path.rfind('/', start - 1);
    if (start == std::string_view::npos) return path;
  }
  return path.substr(start + (path.substr(start).starts_with('/') ? 1 : 0));
}

struct Candidate {
  const Function* function = nullptr;  // Null once it is paired.
  bool is_base = false;
  size_t group = 0;                                     // One for each name.
  std::pair<std::string_view, std::string_view> place;  // The ends of its object and file.
};

// Calls `use` with each longest run of `candidates` that agree in `key`.
template <typename Key>
void ForEachRun(std::span<Candidate> candidates, Key Candidate::* key, const auto& use) {
  std::ranges::sort(candidates, {}, key);
  for (auto first = candidates.begin(); first != candidates.end();) {
    const auto last = std::find_if(
        first, candidates.end(), [&](const Candidate& each) { return each.*key != (*first).*key; });
    use(std::span(first, last));
    first = last;
  }
}

void PairIfAlone(std::span<Candidate> alike, std::vector<FunctionPair>& pairs) {
  if (alike.size() != 2 || alike[0].is_base == alike[1].is_base) return;
  const size_t base = alike[0].is_base ? 0 : 1;
  pairs.push_back({std::exchange(alike[base].function, nullptr),
                   std::exchange(alike[1 - base].function, nullptr)});
}

// Nearly every name is on each side once, and then its paths need no look.
void PairNamesakes(std::span<Candidate> left, std::vector<FunctionPair>& pairs) {
  for (const Likeness likeness : kRounds) {
    if (left.size() <= 2) break;
    for (Candidate& each : left) {
      each.place = {LastComponents(each.function->name.object, likeness.object),
                    LastComponents(each.function->name.file, likeness.file)};
    }
    ForEachRun(left, &Candidate::place, [&](std::span<Candidate> run) { PairIfAlone(run, pairs); });
    const auto paired = std::ranges::partition(left, &Candidate::function);
    left = left.first(left.size() - paired.size());
  }
  PairIfAlone(left, pairs);
}

void PairByName(std::vector<Candidate>& candidates, const auto& name_of,
                std::vector<FunctionPair>& pairs) {
  absl::flat_hash_map<decltype(name_of("")), size_t> groups;
  groups.reserve(candidates.size() / 2);
  for (Candidate& each : candidates) {
    each.group = groups.try_emplace(name_of(each.function->name.name), groups.size()).first->second;
  }
  ForEachRun(candidates, &Candidate::group,
             [&](std::span<Candidate> run) { PairNamesakes(run, pairs); });
  std::erase_if(candidates, [](const Candidate& each) { return each.function == nullptr; });
}

}  // namespace

std::vector<FunctionPair> PairFunctions(const std::vector<Function>& base,
                                        const std::vector<Function>& change) {
  std::vector<Candidate> candidates;
  candidates.reserve(base.size() + change.size());
  for (const Function& function : base) candidates.push_back({&function, true});
  for (const Function& function : change) candidates.push_back({&function, false});
  std::vector<FunctionPair> pairs;
  // Another build may give a mark to another function, so the place decides before the mark does.
  PairByName(candidates, WithoutBuildMarks, pairs);
  PairByName(candidates, [](std::string_view name) { return name; }, pairs);
  PairByName(candidates, WithoutCloneMarks, pairs);
  for (const Candidate& each : candidates) {
    pairs.push_back(each.is_base ? FunctionPair{.base = each.function}
                                 : FunctionPair{.change = each.function});
  }
  return pairs;
}

void MergeNamelessFunctions(std::vector<Function>& functions) {
  std::map<std::string, Function> by_object;
  for (const Function& function : functions) {
    if (!IsAddress(function.name.name)) continue;
    Function& merged = by_object[function.name.object];
    merged.self.resize(function.self.size());
    merged.inclusive.resize(function.self.size());
    for (size_t i = 0; i < function.self.size(); ++i) {
      merged.self[i] = SaturatingAdd(merged.self[i], function.self[i]);
      // They may call each other, so a sum could count twice.
      merged.inclusive[i] = std::max({merged.inclusive[i], function.inclusive[i], merged.self[i]});
    }
  }
  std::erase_if(functions, [](const Function& function) { return IsAddress(function.name.name); });
  for (auto& [object, merged] : by_object) {
    merged.name = {object, "???", std::string(kNameless)};
    functions.push_back(std::move(merged));
  }
}

}  // namespace perfkit::costs
