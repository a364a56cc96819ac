// No event has a file or a line, but two facts tie a profile's items to the source. The compiler
// numbers what is written out before what macros write, and it lists a macro's output where the
// macro stands, which for a derive is right after its type.

#include "analysis/dialects/rustc/names.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "absl/strings/str_replace.h"
#include "analysis/dialects/rustc/paths.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

using Kind = SourceItem::Kind;
using Outline = std::vector<SourceItem>;

constexpr std::string_view kImpl = "{impl}";

// The compiler's own derives, by each method or marker trait that they write.
constexpr auto kBuiltInDerives = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"clone", "Clone"},
    {"TrivialClone", "Clone"},
    {"Copy", "Copy"},
    {"fmt", "Debug"},
    {"default", "Default"},
    {"eq", "PartialEq"},
    {"StructuralPartialEq", "PartialEq"},
    {"assert_fields_are_eq", "Eq"},
    {"assert_receiver_is_total_eq", "Eq"},
    {"partial_cmp", "PartialOrd"},
    {"cmp", "Ord"},
    {"hash", "Hash"},
});

std::string_view LastSegment(std::string_view path) { return path.substr(path.rfind(':') + 1); }

std::string MethodOwner(std::string_view type, std::string_view trait) {
  return trait.empty() ? std::string(type) : Cat("<", type, " as ", trait, ">");
}

// The key under which LLVM's spelling of a method finds it.
std::string MethodKey(std::string_view item, std::string_view name) {
  const std::string_view path = HomePath(item);
  return Cat(path.substr(0, path.find(kSeparator)), " ", name);
}

struct Node {
  const Definition* definition = nullptr;
  std::string_view word;  // Its last segment, without a number.
  size_t number = 0;
  std::vector<const Node*> children;

  bool is_anonymous() const { return word == kImpl || word == "_"; }
};

Node NodeOf(const Definition& definition) {
  const std::string_view last = LastSegment(definition.item);
  const size_t mark = std::min(last.find('#'), last.size());
  const std::string_view digits = last.substr(std::min(mark + 1, last.size()));
  return {.definition = &definition,
          .word = last.starts_with('{') ? kImpl : last.substr(0, mark),
          .number = ParseNumber<size_t>(digits.substr(0, digits.find('}'))).value_or(0)};
}

bool MayHaveMembers(const SourceItem& impl, const Node& node) {
  const auto is_written = [&](const Node* member) {
    return std::ranges::count(impl.children, member->word, &SourceItem::name) > 0;
  };
  return std::ranges::all_of(node.children, is_written) ||
         std::ranges::count(impl.children, Kind::kMacroCall, &SourceItem::kind) > 0;
}

bool IsBuiltIn(const SourceItem& derive) {
  return std::ranges::any_of(kBuiltInDerives,
                             [&](auto& each) { return each.second == derive.name; });
}

// By its trait, or by a method where a warm cache hides that.
bool LooksDerivedBy(const Node& node, const SourceItem& derive) {
  const auto tells = [&](std::string_view word) {
    return std::ranges::count(kBuiltInDerives, std::pair(word, std::string_view(derive.name))) >
               0 ||
           Lowercase(absl::StrReplaceAll(ToAbsl(word), {{"_", ""}})) == Lowercase(derive.name);
  };
  if (!node.definition->trait.empty()) return tells(LastSegment(node.definition->trait));
  return std::ranges::any_of(node.children, [&](const Node* child) {
    return child->word == kImpl ? LooksDerivedBy(*child, derive) : tells(child->word);
  });
}

class Namer {
 public:
  // Goes through one module, impl or body.
  Namer(const Outline& outline, std::string prefix, ItemNames& names)
      : outline_(&outline), prefix_(std::move(prefix)), names_(&names) {
    for (size_t index = 0; index < outline.size(); ++index) {
      if (outline[index].kind == Kind::kNamed) written_[outline[index].name].push_back(index);
      if (outline[index].kind == Kind::kImpl) written_[kImpl].push_back(index);
    }
  }

  void Name(const Node& node) {
    const SourceItem* derive = node.is_anonymous() ? DeriveLike(node) : nullptr;
    std::optional<size_t> index = WrittenAt(node);
    if (!index && derive == nullptr) index = RewrittenAt(node);
    if (derive == nullptr && node.is_anonymous()) derive = LikeliestDerive();
    if (index) {
      NameWritten(node, *index);
    } else if (derive != nullptr) {
      derive_ = derive;
      NameDerived(node, {Cat("#[derive(", derive->name, ")]"), derive->location});
    } else if (const SourceItem* call = NextMacroCall()) {
      NameGenerated(node, Cat(prefix_, kSeparator, LastSegment(node.definition->item)),
                    {Cat(call->name, "!"), call->location});
    }
  }

 private:
  std::optional<size_t> WrittenAt(const Node& node) const {
    const auto same = written_.find(node.word);
    if (same == written_.end() || node.number >= same->second.size()) return std::nullopt;
    const size_t index = same->second[node.number];
    if (node.word == kImpl && !MayHaveMembers((*outline_)[index], node)) return std::nullopt;
    return index;
  }

  // What stands between the last item that was found and the next that is written out.
  std::span<const SourceItem> Gap() const {
    const auto rest = std::span(*outline_).subspan(next_);
    return {rest.begin(), std::ranges::find_if(rest, [](const SourceItem& item) {
              return item.kind == Kind::kNamed || item.kind == Kind::kImpl;
            })};
  }

  std::optional<size_t> RewrittenAt(const Node& node) const {
    const auto found = std::ranges::find_if(Gap(), [&](const SourceItem& item) {
      return item.kind == Kind::kRewrittenImpl && node.word == kImpl && MayHaveMembers(item, node);
    });
    if (found == Gap().end()) return std::nullopt;
    return &*found - outline_->data();
  }

  // The first of several calls of one macro stands for them all.
  const SourceItem* NextMacroCall() const {
    const auto gap = Gap();
    const auto is_like_first = [&](const SourceItem& item) {
      return item.kind != Kind::kMacroCall || item.name == gap.front().name;
    };
    const bool starts_with_call = !gap.empty() && gap.front().kind == Kind::kMacroCall;
    return starts_with_call && std::ranges::all_of(gap, is_like_first) ? &gap.front() : nullptr;
  }

  // Those of the last item, from the one that wrote the last output on.
  std::span<const SourceItem> DerivesLeft() const {
    if (next_ == 0) return {};
    const std::span<const SourceItem> all = (*outline_)[next_ - 1].children;
    if (all.empty() || all.front().kind != Kind::kDerive) return {};
    return all.subspan(derive_ == nullptr ? 0 : derive_ - all.data());
  }

  const SourceItem* DeriveLike(const Node& node) const {
    for (const SourceItem& derive : DerivesLeft()) {
      if (LooksDerivedBy(node, derive)) return &derive;
    }
    return nullptr;
  }

  // A procedural derive may write impls of any traits.
  const SourceItem* LikeliestDerive() const {
    for (const SourceItem& derive : DerivesLeft()) {
      if (!IsBuiltIn(derive)) return &derive;
    }
    return nullptr;
  }

  void Keep(const Node& node, const std::string& name, const std::string& location,
            const std::optional<MacroSite>& site) {
    const std::string& item = node.definition->item;
    const ItemName named = (*names_)[item] = {item, name, location, site};
    const auto [method, is_new] = names_->try_emplace(MethodKey(item, name), named);
    if (!is_new) method->second.item.clear();
  }

  void NameWritten(const Node& node, size_t index) {
    const SourceItem& item = (*outline_)[index];
    next_ = index + 1;
    derive_ = nullptr;
    const std::string name = node.word == kImpl ? MethodOwner(item.name, item.trait)
                                                : Cat(prefix_, kSeparator, item.name);
    const bool is_inherent_impl = node.word == kImpl && item.trait.empty();
    Keep(node, is_inherent_impl ? Cat("impl ", name) : name, item.location, std::nullopt);
    Namer inner(item.children, name, *names_);
    for (const Node* child : node.children) inner.Name(*child);
  }

  void NameDerived(const Node& node, const MacroSite& site) {
    const std::string& trait = node.definition->trait;
    const std::string name = MethodOwner((*outline_)[next_ - 1].name,
                                         trait.empty() ? derive_->name : LastSegment(trait));
    if (node.word == kImpl) {
      NameGenerated(node, name, site);
      return;
    }
    Keep(node, name, site.location, site);
    for (const Node* child : node.children) {
      child->word == kImpl ? NameDerived(*child, site)
                           : NameGenerated(*child, Cat(name, kSeparator, child->word), site);
    }
  }

  void NameGenerated(const Node& node, const std::string& name, const MacroSite& site) {
    Keep(node, name, site.location, site);
    for (const Node* child : node.children) {
      NameGenerated(*child, child->is_anonymous() ? name : Cat(name, kSeparator, child->word),
                    site);
    }
  }

  const Outline* outline_;
  std::string prefix_;
  ItemNames* names_;
  std::map<std::string_view, std::vector<size_t>> written_;  // By word, in the order of numbers.
  size_t next_ = 0;                                          // After the last item that was found.
  const SourceItem* derive_ = nullptr;
};

// "<Parser as FromStr>::from_str" or "Parser::parse", for any of LLVM's spellings of a method.
std::string ShortMethodName(std::string_view item) {
  const std::vector<std::string_view> segments = Segments(item);
  if (segments.size() < 2) return "";
  std::string_view type = segments[segments.size() - 2];
  std::string_view trait;
  if (type.starts_with('<') && type.ends_with('>')) type = type.substr(1, type.size() - 2);
  if (const size_t at = type.find(" for "); at != std::string_view::npos) {
    trait = type.substr(0, at);
    type.remove_prefix(at + 5);
  } else if (const size_t as = type.find(" as "); as != std::string_view::npos) {
    trait = type.substr(as + 4);
    type = type.substr(0, as);
  }
  const std::string_view reference = type.starts_with('&') ? "&" : "";
  return Cat(MethodOwner(Cat(reference, LastSegment(type)), LastSegment(trait)), kSeparator,
             segments.back());
}

}  // namespace

// The arguments are such as "#[derive(serde::Serialize)]" and "src/lib.rs:3:24: 3:33".
std::optional<MacroSite> MacroSiteOf(std::span<const std::string_view> arguments) {
  if (arguments.size() < 2) return std::nullopt;
  const std::string_view start = arguments[1].substr(0, arguments[1].rfind(": "));
  MacroSite site{std::string(arguments[0]), std::string(start.substr(0, start.rfind(':')))};
  const size_t path = site.name.starts_with("#[derive(") ? 9 : 0;
  const size_t colon = site.name.rfind(':');
  if (colon != std::string::npos && (path > 0 || site.name.ends_with('!')))
    site.name.erase(path, colon + 1 - path);
  return site;
}

ItemNames NameItems(const std::vector<Definition>& definitions, const Outline& outline) {
  std::deque<Node> nodes;
  std::map<std::string_view, Node*> by_item;
  std::vector<const Node*> top;
  for (const Definition& definition : definitions) {
    const std::string_view item = definition.item;
    const size_t last = item.rfind(kSeparator);
    const bool is_too_deep = std::ranges::count(item, ':') > ptrdiff_t{2} * kDeepestOutline;
    if (last == std::string_view::npos || is_too_deep || by_item.contains(item)) continue;
    Node* node = by_item[item] = &nodes.emplace_back(NodeOf(definition));
    if (const auto parent = by_item.find(item.substr(0, last)); parent != by_item.end())
      parent->second->children.push_back(node);
    if (last == item.find(kSeparator)) top.push_back(node);
  }

  ItemNames names;
  if (top.empty()) return names;
  const std::string& first = top.front()->definition->item;
  Namer namer(outline, first.substr(0, first.find(kSeparator)), names);
  for (const Node* node : top) namer.Name(*node);
  return names;
}

const ItemName* FindName(const ItemNames& names, std::string_view item) {
  if (names.empty()) return nullptr;
  auto found = names.find(item);
  if (found == names.end()) found = names.find(MethodKey(item, ShortMethodName(item)));
  return found == names.end() || found->second.item.empty() ? nullptr : &found->second;
}

}  // namespace perfkit::rustc
