#include "analysis/costs/pairing.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "analysis/costs/folding.h"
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

struct Candidates {
  std::array<size_t, 2> counts{};
  std::array<const Function**, 2> slots{};
};

void PairAlike(std::array<std::vector<const Function*>, 2>& sides, Likeness likeness,
               std::vector<FunctionPair>& pairs) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  absl::flat_hash_map<Key, Candidates> groups;
  for (size_t side = 0; side < sides.size(); ++side) {
    for (const Function*& function : sides[side]) {
      const FunctionName& name = function->name;
      Candidates& group = groups[Key(LastComponents(name.object, likeness.object),
                                     LastComponents(name.file, likeness.file), name.name)];
      ++group.counts[side];
      group.slots[side] = &function;
    }
  }
  for (const auto& [key, group] : groups) {
    if (group.counts[0] != 1 || group.counts[1] != 1) continue;
    pairs.push_back(
        {std::exchange(*group.slots[0], nullptr), std::exchange(*group.slots[1], nullptr)});
  }
  for (auto& side : sides) std::erase(side, nullptr);
}

}  // namespace

std::vector<FunctionPair> PairFunctions(const std::vector<Function>& base,
                                        const std::vector<Function>& change) {
  std::array<std::vector<const Function*>, 2> unpaired;
  for (const Function& function : base) unpaired[0].push_back(&function);
  for (const Function& function : change) unpaired[1].push_back(&function);
  std::vector<FunctionPair> pairs;
  for (const Likeness likeness : kRounds) PairAlike(unpaired, likeness, pairs);
  for (const Function* function : unpaired[0]) pairs.push_back({.base = function});
  for (const Function* function : unpaired[1]) pairs.push_back({.change = function});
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
