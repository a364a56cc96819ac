#include "pgo/recipe/script_builder.h"

#include <utility>

#include "base/text/escape.h"
#include "base/text/text.h"

namespace perfkit::pgo {

bool ScriptBuilder::is_between_words() const {
  return innermost() == '(' &&
         (body_.empty() ||
          std::string_view(" \t\r\n(;|&").find(body_.back()) != std::string_view::npos);
}

void ScriptBuilder::Step(char character) {
  if (std::exchange(is_escaped_, false)) return;
  const char inside = innermost();
  if (inside == '\'' || inside == '#') {
    if (character == (inside == '#' ? '\n' : '\'')) open_.pop_back();
  } else if (character == '\\') {
    is_escaped_ = true;
  } else if (character == '`' || (inside == '(' && character == '<' && body_.ends_with('<'))) {
    has_lost_track_ = true;
  } else if (inside == '"') {
    if (character == '"') open_.pop_back();
    if (character == '(' && body_.ends_with('$')) open_ += '(';
  } else if (character == ')') {
    if (!open_.empty()) open_.pop_back();
  } else if (character == '\'' || character == '"' || character == '(' ||
             (character == '#' && is_between_words())) {
    open_ += character;
  }
}

void ScriptBuilder::AddCode(std::string_view code) {
  for (const char character : code) {
    Step(character);
    body_ += character;
  }
}

void ScriptBuilder::AddValue(std::string_view value) {
  const std::string quoted = ShellWord(value);
  // As the first word, a value with "=" would be an assignment.
  if (quoted == value && (value.find('=') == std::string_view::npos || value[0] == '-')) {
    AddCode(value);
    return;
  }
  has_misplaced_value_ |= has_lost_track_;
  const std::string variable = Cat("perfkit_", ++variable_count_);
  assignments_ += Cat(variable, "=", quoted, "; ");
  if (innermost() == '"') {
    AddCode(Cat("${", variable, "}"));
  } else {
    const char* leave = innermost() == '\'' ? "'" : "";
    AddCode(Cat(leave, "\"${", variable, "}\"", leave));
  }
}

}  // namespace perfkit::pgo
