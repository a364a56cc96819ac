// Finds the items of a Rust crate in its source, without compiling it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/source_item.h"

namespace perfkit::rust {

struct CrateSource {
  std::filesystem::path root;  // Such as src/lib.rs. Locations are spelled as this is.
  // The text of a file, or nothing if there is none.
  std::function<std::optional<std::string>(const std::filesystem::path&)> read;
  // Whether a condition such as `all(unix, feature = "std")` holds.
  std::function<bool(std::string_view)> holds;
};

// The items that are compiled, in the order of the source, with modules read from their files.
// Whatever is not understood is left out, so this cannot fail.
std::vector<SourceItem> Outline(const CrateSource& source);

}  // namespace perfkit::rust
