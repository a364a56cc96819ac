// Reads the item that an event's argument names. Arguments are the compiler's debug text and change
// with its version, so a shape that is not known here names no item.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/dialects/dialect.h"

namespace perfkit::rustc {

// For a query or activity: "demo::{impl#3}::parse". Another crate's definition is only looked up on
// some local item's behalf, so it gives nothing; an instance of one is this crate's own work, and
// does.
std::optional<ItemMention> MentionInQuery(std::string_view argument, std::string_view own_crate);

// For an instance whose callees are collected, or a call that is resolved.
std::optional<FunctionUse> FunctionIn(std::string_view argument);

// For an LLVM pass, whose argument is a demangled function in either of rustc's manglings. LLVM
// knows a method by its type: "<demo::Parser as core::str::FromStr>::from_str". An unmangled
// function has its bare name.
std::optional<ItemMention> MentionInLlvmPass(std::string_view argument);

}  // namespace perfkit::rustc
