// Finds where Rust's source names a crate, and what a crate offers under each of its features.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit::rust {

using Names = std::set<std::string, std::less<>>;

struct Mentions {
  std::vector<uint32_t> lines;  // One for each.
  Names named;                  // The words that follow it in those paths.
};

// By the first word of each path, such as `serde` in `use serde::{de, Serialize}`.
std::map<std::string, Mentions, std::less<>> MentionsIn(std::string_view source);

// By feature: the words in the heads of the public items that a `#[cfg]` with that feature guards.
std::map<std::string, Names> NamesByFeature(std::string_view source);

}  // namespace perfkit::rust
