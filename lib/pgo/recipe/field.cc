#include "pgo/recipe/field.h"

#include <algorithm>
#include <cmath>

#include "base/text/text.h"
#include "pgo/recipe/scope.h"

namespace perfkit::pgo {
namespace {

using Kind = TomlValue::Kind;

// Keys match in any letter case, and with "-" for "_".
std::string Normalized(std::string_view name) {
  std::string text = Lowercase(name);
  std::ranges::replace(text, '-', '_');
  return text;
}

}  // namespace

Field Field::Child(const TomlValue* value, std::string key) const {
  Field child = *this;
  child.value_ = value;
  child.key_ = std::move(key);
  if (value != nullptr) recipe_->lines.try_emplace(child.key_, value->line);
  return child;
}

Field Field::operator[](std::string_view name) const {
  Field found = Child(nullptr, Cat(key_, key_.empty() ? "" : ".", name));
  if (!Is(Kind::kTable)) return found;
  for (const TomlValue& entry : value_->items) {
    if (Normalized(entry.name) != name) continue;
    if (found.is_present()) found.Reject("it is given twice, in different spellings");
    found = Child(&entry, found.key_);
  }
  return found;
}

std::vector<Field> Field::Children() const {
  std::vector<Field> children;
  if (!is_present()) return children;
  for (const TomlValue& item : value_->items) {
    children.push_back(Child(&item, Is(Kind::kArray)
                                        ? Cat(key_, "[", children.size(), "]")
                                        : Cat(key_, key_.empty() ? "" : ".", item.name)));
  }
  return children;
}

std::vector<Field> Field::Tables() const {
  if (Is(Kind::kTable)) return {Child(value_, Cat(key_, "[0]"))};
  if (IsArrayOf(Kind::kTable)) return Children();
  if (is_present()) Reject(Cat("it must be a table, as under [[", key_, "]]"));
  return {};
}

bool Field::IsArrayOf(Kind kind) const {
  return Is(Kind::kArray) && std::ranges::all_of(value_->items, [&](const TomlValue& item) {
           return item.kind == kind;
         });
}

void Field::Read(std::string& target) const {
  if (Is(Kind::kString) || Is(Kind::kInteger) || Is(Kind::kBoolean)) {
    target = value_->text;
    if (target.find('\0') != std::string::npos) Reject("it must not hold a NUL character");
  } else if (is_present()) {
    Reject("it must be a string, in quotes");
  }
}

void Field::Read(std::optional<double>& target) const {
  if (!is_present()) return;
  std::string_view text = Trimmed(value_->text);
  if (text.ends_with('%') || text.ends_with('x')) text.remove_suffix(1);
  target = ParseNumber<double>(text);
  if (!target || !std::isfinite(*target) || *target < 0) Reject("it must be a number from 0 up");
}

void Field::Read(bool& target) const {
  if (Is(Kind::kBoolean)) {
    target = value_->text == "true";
  } else if (is_present()) {
    Reject("it must be true or false, without quotes");
  }
}

void Field::Read(std::vector<std::string>& target) const {
  if (!is_present()) return;
  target.clear();
  for (const Field& item : Is(Kind::kArray) ? Children() : std::vector{*this}) {
    item.Read(target.emplace_back());
  }
}

void Field::Read(std::map<std::string, std::string>& target) const {
  if (is_present() && !Is(Kind::kTable)) Reject(R"(it must be a table, such as { CC = "clang" })");
  for (const Field& entry : Children()) {
    if (entry.name().empty() || entry.name().find('=') != std::string::npos) {
      entry.Reject("this cannot be the name of an environment variable");
    }
    entry.Read(target[entry.name()]);
  }
}

void Field::AllowOnly(const std::vector<std::string_view>& names) const {
  if (is_present() && !Is(Kind::kTable)) Reject("it must be a table");
  for (const Field& entry : Children()) {
    if (std::ranges::find(names, Normalized(entry.name())) != names.end()) continue;
    std::string known;
    for (const std::string_view each : names) known += Cat(known.empty() ? "" : ", ", each);
    entry.Reject(Cat("there is no such key; the keys here are ", known,
                     key_.empty() ? "" : ". The recipe's own keys go above its first [table]"));
  }
}

void Field::Require(std::string_view name) const {
  if (const Field child = (*this)[name]; !child.is_present()) child.Reject("this key is missing");
}

void Field::Reject(std::string_view problem) const {
  status_->Update(RecipeError(*recipe_, key_, problem));
}

}  // namespace perfkit::pgo
