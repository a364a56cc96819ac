// Reads the item that an event's argument names. Arguments are the compiler's debug text and change
// with its version, so a shape that is not known here names no item.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace perfkit::items {

struct Mention {
  // One spelling for all, without crate hashes or generic arguments: "demo::{impl#3}::parse".
  // Closures, constants in a body and the like have the name of what is around them.
  std::string item;
  // Set when the argument is one compiled instance of the item itself: text that tells it from the
  // other instances. It points into the argument.
  std::string_view instance;
};

// For a query or activity. Another crate's definition is only looked up on some local item's
// behalf, so it gives nothing; an instance of one is this crate's own work, and does.
std::optional<Mention> MentionInQuery(std::string_view argument, std::string_view own_crate);

// For an LLVM pass, whose argument is a demangled function in either of rustc's manglings. LLVM
// knows a method by its type: "<demo::Parser as core::str::FromStr>::from_str". An unmangled
// function has its bare name.
std::optional<Mention> MentionInLlvmPass(std::string_view argument);

}  // namespace perfkit::items
