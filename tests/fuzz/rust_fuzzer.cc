// Rust's source, and the names that its outline gives to a profile's items. After a NUL, each line
// of the input is an item.

#include <algorithm>

#include "absl/strings/str_split.h"
#include "analysis/dialects/dialect.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "fuzz/checks.h"
#include "parsers/rust/mentions.h"
#include "parsers/rust/outline.h"

namespace perfkit::fuzz {
namespace {

void Check(const std::vector<SourceItem>& items, int depth) {
  Require(depth <= kDeepestOutline + 1);
  for (const SourceItem& item : items) {
    Require(IsValidUtf8(item.name) && IsValidUtf8(item.trait) && IsValidUtf8(item.location));
    Check(item.children, depth + 1);
  }
}

}  // namespace

void TestOneInput(std::string_view input) {
  const std::string_view source = input.substr(0, input.find('\0'));
  int files_left = 8;
  const auto read = [&](const std::filesystem::path& /*file*/) {
    return std::optional(std::string(files_left-- > 0 ? source : ""));
  };
  const auto holds = [](std::string_view condition) { return condition.size() % 2 == 0; };
  const std::vector<SourceItem> outline = rust::Outline({"lib.rs", read, holds});
  Check(outline, 0);
  for (const auto& [name, mentions] : rust::MentionsIn(source).crates) Require(mentions.count > 0);
  Require(std::ranges::count(rust::DocumentationOf(source), '\n') >=
          std::ranges::count(source, '\n'));
  rust::NamesByFeature(source);

  std::vector<Definition> definitions;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(input.substr(source.size())), '\n')) {
    const std::pair<std::string, std::string> words = absl::StrSplit(line, '\t');
    definitions.push_back({words.first, words.second});
  }
  const ItemRules& rules = *DialectOf("rustc").items;
  const ItemNames names = rules.name_items(definitions, outline);
  for (const Definition& definition : definitions) {
    const ItemName* name = rules.find_name(names, definition.item);
    Require(name == nullptr || !name->location.empty());
    rules.function_in(definition.item);
    rules.macro_site(std::vector<std::string_view>{definition.item, definition.trait});
  }
}

}  // namespace perfkit::fuzz
