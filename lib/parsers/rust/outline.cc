#include "parsers/rust/outline.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

#include "base/text/text.h"
#include "base/text/utf8.h"
#include "parsers/rust/tokens.h"

namespace perfkit::rust {
namespace {

namespace fs = std::filesystem;
using Items = std::vector<SourceItem>;
using Kind = SourceItem::Kind;

constexpr auto kNamingWords = std::to_array<std::string_view>(
    {"fn", "mod", "struct", "enum", "union", "trait", "type", "const", "static"});
constexpr auto kQualifiers = std::to_array<std::string_view>(
    {"pub", "default", "unsafe", "safe", "async", "auto", "extern"});
// The compiler's own attributes for an impl. It takes any other for a macro, even a tool's.
constexpr auto kInertAttributes = std::to_array<std::string_view>(
    {"allow", "warn", "deny", "forbid", "expect", "doc", "deprecated", "automatically_derived",
     "coverage", "stable", "unstable"});

bool IsAmong(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::count(words, word) > 0;
}

// The tokens from `begin` up to `end`.
struct Range {
  size_t begin = 0;
  size_t end = 0;

  bool empty() const { return begin >= end; }
};

struct Attributes {
  bool is_compiled = true;
  bool has_macro = false;
  std::string path;
  Items derives;
};

struct Scope {
  fs::path modules;  // The folder in which `mod x;` looks.
  fs::path paths;    // The folder that #[path] is relative to.
  int depth = 0;
  bool is_body = false;  // It holds statements too, whose macros make no items as a rule.
};

Items ScanFile(const CrateSource& source, const fs::path& file, const Scope& scope,
               std::set<fs::path>& seen);

class FileScanner {
 public:
  FileScanner(const CrateSource& source, const fs::path& file, std::string_view text,
              std::set<fs::path>& seen)
      : source_(&source),
        file_(ToValidUtf8(file.native())),
        tokens_(Tokenize(text)),
        seen_(&seen) {}

  Items Scan(const Scope& scope) { return ItemsIn({0, tokens_.size()}, scope); }

 private:
  std::string_view TextAt(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }
  bool IsWordAt(size_t at) const { return at < tokens_.size() && tokens_[at].is_word(); }
  Range Inside(size_t open) const { return {open + 1, tokens_[open].end - 1}; }

  SourceItem ItemAt(size_t at, Kind kind, std::string_view name) const {
    return {.kind = kind, .name = ToValidUtf8(name), .location = Cat(file_, ":", tokens_[at].line)};
  }

  // The first of these marks that is outside all brackets, or the range's end.
  size_t Find(Range range, std::initializer_list<std::string_view> marks) const {
    while (!range.empty() && !IsAmong(marks, TextAt(range.begin)))
      range.begin = tokens_[range.begin].end;
    return std::min(range.begin, range.end);
  }

  std::vector<Range> SplitAtCommas(Range range) const {
    std::vector<Range> parts;
    for (; !range.empty(); range.begin = parts.back().end + 1) {
      parts.push_back({range.begin, Find(range, {","})});
    }
    std::erase_if(parts, [](Range part) { return part.empty(); });
    return parts;
  }

  bool Holds(Range condition) const {
    std::string text;
    for (size_t at = condition.begin; at < condition.end; ++at) text += TextAt(at);
    return source_->holds(text);
  }

  void ReadAttribute(Range range, Attributes& found, int depth) const {
    if (range.empty() || depth > kDeepestOutline) return;
    const std::string_view name = TextAt(range.begin);
    const bool has_list = range.begin + 1 < range.end && TextAt(range.begin + 1) == "(";
    const std::vector<Range> list = SplitAtCommas(has_list ? Inside(range.begin + 1) : Range());
    if (name == "cfg") {
      found.is_compiled &= list.empty() || Holds(list.front());
    } else if (name == "cfg_attr") {
      if (list.empty() || !Holds(list.front())) return;
      for (const Range each : std::span(list).subspan(1)) ReadAttribute(each, found, depth + 1);
    } else if (name == "derive") {
      for (const Range each : list) {
        found.derives.push_back(ItemAt(each.begin, Kind::kDerive, TextAt(each.end - 1)));
      }
    } else if (const std::string_view quoted = TextAt(range.end - 1); name == "path") {
      found.path = quoted.substr(1, quoted.size() - 2);
    } else {
      found.has_macro |= !IsAmong(kInertAttributes, name);
    }
  }

  Attributes TakeAttributes(Range& range) const {
    Attributes found;
    while (!range.empty() && TextAt(range.begin) == "#") {
      const bool is_inner = TextAt(range.begin + 1) == "!";
      const size_t open = range.begin + (is_inner ? 2 : 1);
      if (TextAt(open) != "[") break;
      if (!is_inner) ReadAttribute(Inside(open), found, 0);
      range.begin = tokens_[open].end;
    }
    return found;
  }

  void SkipQualifiers(Range& range) const {
    while (!range.empty()) {
      const std::string_view word = TextAt(range.begin);
      const std::string_view next = TextAt(range.begin + 1);
      const bool is_const_fn = word == "const" && (next == "fn" || IsAmong(kQualifiers, next));
      if (!is_const_fn && !IsAmong(kQualifiers, word)) return;
      const bool has_detail = (word == "pub" && next == "(") || next.starts_with('"');
      range.begin = tokens_[range.begin + (has_detail ? 1 : 0)].end;
    }
  }

  // "Vec" of `std::vec::Vec<T>`, and a type without a path as it is written.
  std::string ShortType(std::span<const size_t> tokens) const {
    std::string text;
    for (const size_t at : tokens) {
      if (TextAt(at) == ":") {
        text.erase(text.find_last_of("& ") + 1);
      } else if (!TextAt(at).starts_with('\'')) {
        for (size_t each = at; each < tokens_[at].end; ++each) text += TextAt(each);
        if (TextAt(at) == "mut" || TextAt(at) == "dyn") text += ' ';
      }
    }
    return ToValidUtf8(text);
  }

  SourceItem Impl(Range header, const Attributes& attributes) const {
    std::vector<size_t> outer;  // The tokens outside generic arguments.
    SourceItem impl =
        ItemAt(header.begin, attributes.has_macro ? Kind::kRewrittenImpl : Kind::kImpl, "");
    int depth = 0;
    for (size_t at = header.begin + 1; at < header.end; at = tokens_[at].end) {
      if (TextAt(at) == "<") ++depth;
      if (depth == 0 && TextAt(at) == "where") break;
      if (depth == 0 && TextAt(at) == "for" && TextAt(at + 1) != "<") {
        impl.trait = ShortType(std::exchange(outer, {}));
      } else if (depth == 0) {
        outer.push_back(at);
      }
      if (TextAt(at) == ">") --depth;
    }
    impl.name = ShortType(outer);
    return impl;
  }

  Items ModuleFile(const std::string& name, const Attributes& attributes, const Scope& scope) {
    const auto scan = [&](const fs::path& file, const fs::path& modules) {
      return ScanFile(*source_, file, {modules, file.parent_path(), scope.depth + 1}, *seen_);
    };
    if (!attributes.path.empty()) {
      const fs::path file = scope.paths / attributes.path;
      return scan(file, file.parent_path());
    }
    const fs::path folder = scope.modules / name;
    Items items = scan(scope.modules / Cat(name, ".rs"), folder);
    return items.empty() ? scan(folder / "mod.rs", folder) : items;
  }

  // `header` starts with one of kNamingWords, and ends at the item's body or its semicolon.
  SourceItem Named(Range header, Attributes attributes, Scope scope) {
    const std::string_view word = TextAt(header.begin);
    const size_t name = header.begin + (TextAt(header.begin + 1) == "mut" ? 2 : 1);
    SourceItem item = ItemAt(header.begin, Kind::kNamed, TextAt(name));
    const bool has_body = TextAt(header.end) == "{";
    if (word == "mod" && !has_body) {
      item.children = ModuleFile(item.name, attributes, scope);
    } else if (word == "mod") {
      const fs::path folder =
          scope.modules / (attributes.path.empty() ? item.name : attributes.path);
      item.children = ItemsIn(Inside(header.end), {folder, folder, scope.depth + 1});
    } else if (word == "struct" || word == "enum" || word == "union") {
      item.children = std::move(attributes.derives);
    } else if (has_body) {
      scope.is_body = word != "trait";
      ++scope.depth;
      item.children = ItemsIn(Inside(header.end), scope);
    }
    return item;
  }

  // Takes an item off the front of `range`, or else at least one token.
  void TakeItem(Range& range, const Scope& scope, Items& items) {
    Attributes attributes = TakeAttributes(range);
    SkipQualifiers(range);
    if (range.empty()) return;
    const size_t first = range.begin;
    const std::string_view word = TextAt(first);
    // In a body, `impl` and `const` are parts of types too.
    const bool may_start =
        first == 0 || !IsAmong({{"*", ":", "->", "&", "raw"}}, TextAt(first - 1));
    const bool is_named = IsAmong(kNamingWords, word) && IsWordAt(first + 1);
    range.begin = tokens_[first].end;
    if (may_start && (is_named || word == "impl")) {
      const Range header = {first, Find(range, {"{", ";"})};
      range.begin = header.end < range.end ? tokens_[header.end].end : range.end;
      if (!attributes.is_compiled) return;
      items.push_back(is_named ? Named(header, std::move(attributes), scope)
                               : Impl(header, attributes));
      if (is_named || TextAt(header.end) != "{") return;
      items.back().children =
          ItemsIn(Inside(header.end), {scope.modules, scope.paths, scope.depth + 1});
    } else if (IsWordAt(first) && TextAt(first + 1) == "!") {
      const bool is_definition = word == "macro_rules";
      const size_t arguments = first + (is_definition ? 3 : 2);
      if (arguments >= range.end || tokens_[arguments].kind != Token::Kind::kOpen) return;
      range.begin = tokens_[arguments].end;
      if (is_definition || scope.is_body || !attributes.is_compiled) return;
      items.push_back(ItemAt(first, Kind::kMacroCall, word));
    } else if (word == "{" && attributes.is_compiled) {
      range.begin = first + 1;  // A block's items belong to what is around it.
    }
  }

  Items ItemsIn(Range range, const Scope& scope) {
    Items items;
    while (!range.empty() && scope.depth < kDeepestOutline) TakeItem(range, scope, items);
    return items;
  }

  const CrateSource* source_;
  std::string file_;
  std::vector<Token> tokens_;
  std::set<fs::path>* seen_;
};

// A file that several modules name is read once, so that #[path] cannot multiply the work.
Items ScanFile(const CrateSource& source, const fs::path& file, const Scope& scope,
               std::set<fs::path>& seen) {
  if (!seen.insert(file.lexically_normal()).second) return {};
  const std::string text = source.read(file).value_or("");
  return FileScanner(source, file, text, seen).Scan(scope);
}

}  // namespace

std::vector<SourceItem> Outline(const CrateSource& source) {
  std::set<fs::path> seen;
  const fs::path folder = source.root.parent_path();
  return ScanFile(source, source.root, {folder, folder}, seen);
}

}  // namespace perfkit::rust
