#include "pgo/recipe/scope.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/containers.h"
#include "base/status.h"
#include "perfkit/process/invocation.h"
#include "pgo/recipe/script_builder.h"

namespace perfkit::pgo {
namespace {

using List = std::vector<std::string>;

bool IsNameCharacter(char character) {
  return absl::ascii_isalnum(character) || character == '_' || character == '-' || character == '.';
}

// The name in the placeholder that starts at `at`, or an empty one.
std::string_view PlaceholderAt(std::string_view text, size_t at) {
  if (text[at] != '{' || (at > 0 && text[at - 1] == '$')) return {};
  const std::string_view rest = text.substr(at + 1);
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, IsNameCharacter));
  const bool is_whole = !name.empty() && rest.substr(name.size()).starts_with('}');
  // A digit first is a count in a regular expression.
  return is_whole && (absl::ascii_isalpha(name[0]) || name[0] == '_') ? name : std::string_view();
}

// Plain text, and the placeholder after it unless it is the last.
struct Piece {
  std::string text;
  std::string name;
};

std::vector<Piece> SplitTemplate(std::string_view pattern) {
  std::vector<Piece> pieces(1);
  for (size_t at = 0; at < pattern.size();) {
    const std::string_view name = PlaceholderAt(pattern, at);
    const size_t end = at + name.size() + 2;
    if (name.empty()) {
      pieces.back().text += pattern[at++];
    } else if (at > 0 && pattern[at - 1] == '{' && pattern.substr(end).starts_with('}')) {
      pieces.back().text += Cat(name, "}");
      at = end + 1;
    } else {
      pieces.back().name = name;
      pieces.emplace_back();
      at = end;
    }
  }
  return pieces;
}

std::string Joined(const RecipeValue& value) {
  const auto* list = std::get_if<List>(&value);
  return list == nullptr ? std::get<std::string>(value) : ShellForm(*list);
}

}  // namespace

// One call's work, which is bounded since variables that repeat one another grow exponentially.
class Scope::Expansion {
 public:
  explicit Expansion(const Scope& scope) : scope_(&scope) {}

  absl::StatusOr<RecipeValue> Value(std::string_view pattern, std::string_view key) {
    const std::vector<Piece> pieces = SplitTemplate(pattern);
    if (pieces.size() == 2 && pieces[0].text.empty() && pieces[1].text.empty()) {
      return LookUp(pieces[0].name, key);
    }
    std::string text;
    for (const Piece& piece : pieces) {
      text += piece.text;
      if (piece.name.empty()) continue;
      ASSIGN_OR_RETURN(const RecipeValue value, LookUp(piece.name, key));
      text += Joined(value);
    }
    return text;
  }

  absl::StatusOr<List> Words(const List& patterns, std::string_view key) {
    List words;
    for (const std::string& pattern : patterns) {
      ASSIGN_OR_RETURN(const RecipeValue value, Value(pattern, key));
      const auto* list = std::get_if<List>(&value);
      Append(words, list == nullptr ? List{Joined(value)} : *list);
    }
    return words;
  }

  absl::StatusOr<RecipeValue> LookUp(const std::string& name, std::string_view key) {
    constexpr size_t kMostBytes = size_t{16} << 20;
    constexpr size_t kCostOfLookUp = 256;
    ASSIGN_OR_RETURN(RecipeValue value, Find(name, key));
    spent_ += kCostOfLookUp + Joined(value).size();
    if (spent_ > kMostBytes) return Error(key, "its placeholders expand to too much");
    return value;
  }

 private:
  absl::StatusOr<RecipeValue> Find(const std::string& name, std::string_view key) {
    if (const auto own = scope_->values_.find(name); own != scope_->values_.end())
      return own->second;
    const auto& variables = scope_->recipe_->variables;
    if (const auto variable = variables.find(name); variable != variables.end()) {
      return Variable(name, variable->second);
    }
    ASSIGN_OR_RETURN(std::optional<RecipeValue> value, scope_->fallback_(name));
    if (value) return *std::move(value);

    std::set<std::string> known;
    for (const auto& each : scope_->values_) known.insert(each.first);
    for (const auto& each : variables) known.insert(each.first);
    return Error(key,
                 Cat("{", name, "} has no value here, where there are ", absl::StrJoin(known, ", "),
                     "; for the text itself, write {{", name, "}}"));
  }

  absl::StatusOr<RecipeValue> Variable(const std::string& name, const RecipeValue& pattern) {
    constexpr size_t kDeepest = 64;
    const std::string key = Cat("variables.", name);
    if (!open_.insert(name).second) return Error(key, "it is defined by means of itself");
    if (open_.size() > kDeepest) return Error(key, "variables are nested too deeply");
    RecipeValue value;
    if (const auto* list = std::get_if<List>(&pattern)) {
      ASSIGN_OR_RETURN(value, Words(*list, key));
    } else {
      ASSIGN_OR_RETURN(value, Value(std::get<std::string>(pattern), key));
    }
    open_.erase(name);
    return value;
  }

  absl::Status Error(std::string_view key, std::string_view problem) const {
    return RecipeError(*scope_->recipe_, key, problem);
  }

  const Scope* scope_;
  std::set<std::string> open_;
  size_t spent_ = 0;
};

absl::Status AtKey(const Recipe& recipe, std::string_view key, const absl::Status& error) {
  if (recipe.file.empty()) return error;
  for (std::string outer(key); !outer.empty();) {
    if (const auto found = recipe.lines.find(outer); found != recipe.lines.end()) {
      return AtLine(recipe.file, found->second, error);
    }
    const size_t last = outer.find_last_of(".[");
    outer.resize(last == std::string::npos ? 0 : last);
  }
  return InFile(recipe.file, error);
}

std::string Literal(std::string_view text) {
  std::string pattern;
  for (size_t at = 0; at < text.size(); ++at) {
    if (const std::string_view name = PlaceholderAt(text, at); name.empty()) {
      pattern += text[at];
    } else {
      pattern += Cat("{{", name, "}}");
      at += name.size() + 1;
    }
  }
  return pattern;
}

bool IsName(std::string_view text) {
  constexpr size_t kLongest = 200;
  return !text.empty() && text.size() <= kLongest && text[0] != '.' && text[0] != '-' &&
         std::ranges::all_of(text, IsNameCharacter);
}

Scope Scope::With(const std::string& name, RecipeValue value) const {
  Scope inner = *this;
  inner.Set(name, std::move(value));
  return inner;
}

absl::StatusOr<std::string> Scope::Text(std::string_view pattern, std::string_view key) const {
  ASSIGN_OR_RETURN(const RecipeValue value, Expansion(*this).Value(pattern, key));
  return Joined(value);
}

absl::StatusOr<List> Scope::Words(const List& patterns, std::string_view key) const {
  return Expansion(*this).Words(patterns, key);
}

absl::StatusOr<std::string> Scope::Script(std::string_view pattern, std::string_view key) const {
  Expansion expansion(*this);
  ScriptBuilder script;
  for (const Piece& piece : SplitTemplate(pattern)) {
    script.AddCode(piece.text);
    if (piece.name.empty()) continue;
    ASSIGN_OR_RETURN(const RecipeValue value, expansion.LookUp(piece.name, key));
    const auto* list = std::get_if<List>(&value);
    if (list != nullptr && script.is_between_words()) {
      for (size_t index = 0; index < list->size(); ++index) {
        if (index > 0) script.AddCode(" ");
        script.AddValue((*list)[index]);
      }
    } else {
      script.AddValue(Joined(value));
    }
  }
  if (script.has_misplaced_value()) {
    return RecipeError(*recipe_, key,
                       "a value cannot be kept as one word after backticks or <<; use $(...), or "
                       "pass it in `env`");
  }
  return script.Finish();
}

}  // namespace perfkit::pgo
