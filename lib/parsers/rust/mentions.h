// Finds where Rust's source names a crate, and what a crate offers under each of its features.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace perfkit::rust {

using Names = std::set<std::string, std::less<>>;

struct Mentions {
  uint32_t first_line = 0;
  uint64_t count = 0;  // Its paths, and the uses of the names that they import.
  // A glob, a re-export or #[macro_use] lets code use it that the count misses.
  bool has_uncounted = false;
  Names named;  // The words that follow it in those paths.
};

struct FileMentions {
  // By the first word of each path, such as `serde` in `use serde::{de, Serialize}`.
  std::map<std::string, Mentions> crates;
  Names methods;  // All that the file calls, whoever they belong to.
};

FileMentions MentionsIn(std::string_view source);

// The same lines, each with only the text of its documentation comment. Examples there are code.
std::string DocumentationOf(std::string_view source);

// By feature: the names of the functions and public items that a `#[cfg]` with that feature guards.
std::map<std::string, Names> NamesByFeature(std::string_view source);

}  // namespace perfkit::rust
