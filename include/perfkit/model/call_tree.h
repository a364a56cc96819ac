// Costs by stack, from a self-profile or a Callgrind file alike.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "perfkit/model/diagnostic.h"
#include "perfkit/model/unit.h"

namespace perfkit {

// Node 0 is the root, and every other node comes after its parent. Siblings differ in name. Trees
// can be very deep, so walk them without recursion.
struct CallTree {
  struct Node {
    uint32_t parent = 0;  // The root is its own parent.
    uint32_t name = 0;    // An index into `names`.
    uint64_t self = 0;    // The cost of this stack, without its children's.
  };

  Unit unit;
  std::vector<std::string> names;  // Distinct, and valid UTF-8.
  std::vector<Node> nodes;
  Diagnostics diagnostics;

  // Each node's cost with that of all its descendants.
  std::vector<uint64_t> InclusiveCosts() const;
};

}  // namespace perfkit
