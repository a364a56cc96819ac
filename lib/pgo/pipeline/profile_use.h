// Tells whether an optimized build used its profiles, whatever the build system.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/io/open_watch.h"
#include "pgo/pipeline/context/context.h"
#include "pgo/pipeline/products.h"

namespace perfkit::pgo {

// A build that dropped the flags, or had nothing to rebuild, never opens the profile. One that
// cannot read it says so, though rustc then carries on and succeeds.
class ProfileUse {
 public:
  // Create it just before the build.
  ProfileUse(Context& context, Products products);

  void Hear(OutputStream stream, std::string_view bytes);
  absl::Status Verdict();

 private:
  void HearLine(std::string_view line);
  void AskRustc(const Component& component);
  absl::Status WarnIfStale(const Component& component) const;

  Context* context_;
  Products products_;
  std::vector<std::pair<std::filesystem::path, OpenWatch>> watches_;
  std::array<std::string, 2> unfinished_lines_;
  std::string refusal_;
  std::set<std::pair<std::string, uint64_t>> mismatches_;  // Each function with its new shape.
  size_t nameless_warnings_ = 0;
};

}  // namespace perfkit::pgo
