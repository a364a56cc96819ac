// The instances that one run compiled: what each cost, and which pulled it in.
//
// The compiler looks for each instance's callees depth first, and resolves a call only the first
// time. That gives every instance its first user, which stands in for the only one.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace perfkit {

// Filled in by a walk, so backwards.
class Instances {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Charge {
    uint64_t time = 0;    // Of the events that name the instances.
    uint64_t weight = 0;  // Follows the size of their code.
    uint64_t own_instances = 0;
    uint64_t all_instances = 0;
  };

  // Each of these has one Charge for each item's row.
  struct Charges {
    std::vector<Charge> by_item;
    // An own generic pays for all below it, and another one if plain code calls it.
    std::vector<Charge> by_generic;
    // An own item pays for all below it.
    std::vector<Charge> by_user;
  };

  // A FunctionUse with hashes for its texts, which can be very long.
  struct Use {
    size_t exact = 0;  // Of the definition and its arguments.
    size_t method = 0;
    size_t body = 0;
    bool is_generic = false;
    bool is_compiled = false;
  };

  // The instance's number, and whether it is new.
  std::pair<uint32_t, bool> NumberOf(size_t hash, uint32_t row, bool is_whole);

  // These return and take the number of a visit.
  uint32_t Visit(uint32_t instance, const Use& use, bool is_from_cache);
  void AddCall(uint32_t visit, const Use& callee);
  void EndVisit(uint32_t visit, uint64_t self) { visits_[visit].self = self; }

  void AddTime(uint32_t instance, uint64_t self) { instances_[instance].time += self; }

  // `is_own` has a flag for each row.
  Charges Finish(const std::vector<bool>& is_own) const;

 private:
  struct Key {
    size_t exact = 0;
    size_t method = 0;
  };

  struct Instance {
    uint32_t row = 0;
    bool is_whole = true;
    uint64_t time = 0;
  };

  struct Visited {
    uint32_t instance = 0;
    Key key;
    size_t body = 0;
    bool is_generic = false;
    bool is_compiled = false;
    bool is_from_cache = false;
    uint64_t self = 0;
    std::vector<Key> calls;
  };

  std::vector<uint32_t> FirstUsers() const;
  std::vector<uint64_t> Weights() const;

  absl::flat_hash_map<size_t, uint32_t> numbers_;
  std::vector<Instance> instances_;
  std::vector<Visited> visits_;  // The last first.
};

}  // namespace perfkit
