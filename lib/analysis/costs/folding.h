// From a profile's parts and names to the regions and functions that people think in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/costs/events.h"
#include "perfkit/model/costs.h"

namespace perfkit::costs {

struct RegionParts {
  std::string name;
  uint64_t runs = 0;
  std::vector<const CostPart*> parts;
};

// By name. The nameless rest is left out if it cost nothing and there are others.
std::vector<RegionParts> GroupByRegion(const CostProfile& profile);

struct FoldedName {
  uint32_t function = 0;   // The first of the profile's functions that folds to the same name.
  std::string_view name;   // Without Callgrind's suffixes. It lies in the profile.
  bool is_deeper = false;  // A level of recursion below the outermost.
};

// One for each of the profile's functions.
std::vector<FoldedName> FoldNames(const CostProfile& profile);

// For each of the part's functions, the cost of the times that it ran without a recorded caller:
// as the start of a thread, a signal handler, or the place where counting began.
std::vector<uint64_t> UncalledCosts(const CostPart& part, const Events& events, size_t event);

// What follows the last slash.
std::string_view BaseName(std::string_view path);

// Whether Valgrind found no symbol, and wrote an address instead.
bool IsAddress(std::string_view name);

// The region's name, or words for the nameless one.
std::string RegionLabel(std::string_view name, bool is_alone);

// Templates make names of kilobytes, so people get their two ends.
std::string NameLabel(const FunctionName& name);

// The function's file, or its object if that says more, without the folder.
std::string_view PlaceLabel(const FunctionName& name);

}  // namespace perfkit::costs
