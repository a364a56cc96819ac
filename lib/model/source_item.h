// The outline of a crate's source: what was written where, without bodies.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit {

// Outlines stop at this depth, which bounds the recursion of all that handles them.
inline constexpr int kDeepestOutline = 32;

struct SourceItem {
  enum class Kind : uint8_t {
    kNamed,          // A module, function, type, trait or constant.
    kImpl,           // `name` is the type's.
    kRewrittenImpl,  // One that goes through an attribute macro.
    kMacroCall,
    kDerive,  // Among the children of its type.
  };
  static constexpr std::array<std::string_view, 5> kKindNames = {"named", "impl", "rewritten_impl",
                                                                 "macro_call", "derive"};

  Kind kind = Kind::kNamed;
  std::string name;
  std::string trait;     // Of an impl, if it has one.
  std::string location;  // "file:line"
  std::vector<SourceItem> children;

  bool operator==(const SourceItem&) const = default;
};

}  // namespace perfkit
