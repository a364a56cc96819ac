// Rust paths as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace perfkit::rustc {

inline constexpr std::string_view kSeparator = "::";

// Splits at each "::" that is outside all brackets.
std::vector<std::string_view> Segments(std::string_view path);

// Where `token` first stands outside all brackets, or npos.
size_t FindOutsideBrackets(std::string_view text, std::string_view token);

bool IsIdentifier(std::string_view text);
bool IsCapitalised(std::string_view segment);

// The path that places an item in a crate and a module: the item itself, or for LLVM's
// "<Type as Trait>::method" the type's, and the trait's if the type is primitive. May be empty.
std::string_view HomePath(std::string_view item);

// A guess at the module around an item, by Rust's naming rules: the leading lower-case segments,
// short of the last.
std::string_view GuessModule(std::string_view path);

}  // namespace perfkit::rustc
