#include "analysis/costs/folding.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "analysis/costs/events.h"
#include "base/saturating.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "parsers/callgrind/triggers.h"

namespace perfkit::costs {
namespace {

// Where Callgrind's "'2" or "'caller" starts. The apostrophes of Rust's lifetimes and of character
// literals follow a bracket, an ampersand or a space.
size_t SuffixStart(std::string_view name) {
  size_t at = name.find('\'', 1);
  while (at != std::string_view::npos &&
         std::string_view("<(& ").find(name[at - 1]) != std::string_view::npos) {
    const bool is_literal = at + 2 < name.size() && name[at + 2] == '\'';
    at = name.find('\'', at + (is_literal ? 3 : 1));
  }
  return std::min(at, name.size());
}

auto ThreadOf(const CostPart& part) { return std::tie(part.pid, part.command, part.thread); }

bool CostsNothing(const RegionParts& region) {
  return std::ranges::all_of(region.parts, IsAllZero, &CostPart::totals);
}

}  // namespace

std::vector<RegionParts> GroupByRegion(const CostProfile& profile) {
  std::vector<const CostPart*> parts;
  parts.reserve(profile.parts.size());
  for (const CostPart& part : profile.parts) parts.push_back(&part);
  std::ranges::stable_sort(parts, {}, [](const CostPart* part) {
    return std::tuple_cat(ThreadOf(*part), std::tie(part->part));
  });

  // A dump inside a region, as before a fork, belongs to the region that is closed next.
  std::map<std::string_view, RegionParts> by_name;
  std::string_view name;
  for (size_t i = parts.size(); i-- > 0;) {
    if (i + 1 < parts.size() && ThreadOf(*parts[i]) != ThreadOf(*parts[i + 1])) name = "";
    const auto closed = callgrind::RegionClosedBy(*parts[i]);
    // CodSpeed's libraries announce themselves with such a dump.
    if (closed) name = closed->starts_with("Metadata: ") ? "" : *closed;
    if (parts[i]->trigger == "Program termination") name = "";
    RegionParts& region = by_name[name];
    region.name = name;
    region.runs += closed && !name.empty() ? 1 : 0;
    region.parts.push_back(parts[i]);
  }

  std::vector<RegionParts> regions;
  for (auto& [key, region] : by_name) {
    if (key.empty() && by_name.size() > 1 && CostsNothing(region)) continue;
    std::ranges::reverse(region.parts);
    regions.push_back(std::move(region));
  }
  return regions;
}

std::vector<FoldedName> FoldNames(const CostProfile& profile) {
  std::vector<FoldedName> folded;
  folded.reserve(profile.functions.size());
  absl::flat_hash_set<std::string_view> suffixed;
  // Other profilers count no instructions, and Python's write "<method 'pop' of 'list' objects>".
  const bool has_suffixes = std::ranges::count(profile.events, "Ir") > 0;
  for (const FunctionName& function : profile.functions) {
    const std::string_view whole = function.name;
    const size_t length = has_suffixes ? SuffixStart(whole) : whole.size();
    folded.push_back({static_cast<uint32_t>(folded.size()), whole.substr(0, length)});
    FoldedName& last = folded.back();
    if (last.name.size() == whole.size()) continue;
    suffixed.insert(last.name);
    const std::string_view suffix = whole.substr(last.name.size() + 1);
    last.is_deeper = ParseNumber<uint32_t>(suffix.substr(0, suffix.find('\''))).has_value();
  }

  // The profile's functions are distinct, so only the few names that lost a suffix can meet.
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  absl::flat_hash_map<Key, uint32_t> firsts;
  for (FoldedName& each : folded) {
    if (!suffixed.contains(each.name)) continue;
    const FunctionName& function = profile.functions[each.function];
    const Key key(function.object, function.file, each.name);
    each.function = firsts.try_emplace(key, each.function).first->second;
  }
  return folded;
}

std::vector<uint64_t> UncalledCosts(const CostPart& part, const Events& events, size_t event) {
  std::vector<uint64_t> costs;
  costs.reserve(part.functions.size());
  for (const CostPart::Function& function : part.functions) {
    costs.push_back(events.Count(function.self, event));
  }
  for (const CostPart::Call& call : part.calls) {
    costs[call.caller] = SaturatingAdd(costs[call.caller], events.Count(call.inclusive, event));
  }
  for (const CostPart::Call& call : part.calls) {
    costs[call.callee] -= std::min(costs[call.callee], events.Count(call.inclusive, event));
  }
  return costs;
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool IsAddress(std::string_view name) { return name.starts_with("0x"); }

std::string RegionLabel(std::string_view name, bool is_alone) {
  if (!name.empty()) return std::string(name);
  return is_alone ? "(whole run)" : "(outside regions)";
}

std::string NameLabel(const FunctionName& name) {
  constexpr size_t kLongest = 100;
  return ShortenedTo(kLongest, name.name);
}

std::string_view PlaceLabel(const FunctionName& name) {
  return BaseName(name.file == "???" && !name.object.empty() ? name.object : name.file);
}

}  // namespace perfkit::costs
