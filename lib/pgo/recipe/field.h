// One place in a recipe's TOML, read into a typed target.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/text/toml_reader.h"
#include "perfkit/pgo/recipe.h"

namespace perfkit::pgo {

// The first error sticks, so a reader takes all that it needs and then checks once. Reading a field
// that is absent leaves the target as it is.
class Field {
 public:
  // Records each key's line in `recipe`, and the first error in `status`.
  Field(const TomlValue& root, Recipe& recipe, absl::Status& status)
      : value_(&root), recipe_(&recipe), status_(&status) {}

  Field operator[](std::string_view name) const;
  // An array's items or a table's entries.
  std::vector<Field> Children() const;
  // The tables of [[KEY]], or the one of [KEY].
  std::vector<Field> Tables() const;

  bool is_present() const { return value_ != nullptr; }
  bool Is(TomlValue::Kind kind) const { return is_present() && value_->kind == kind; }
  // Whether it is an array that holds only that kind.
  bool IsArrayOf(TomlValue::Kind kind) const;
  const std::string& key() const { return key_; }
  const std::string& name() const { return value_->name; }

  void Read(std::string& target) const;
  void Read(bool& target) const;
  void Read(std::optional<double>& target) const;     // From 0 up. "5%" and "1.1x" are numbers too.
  void Read(std::vector<std::string>& target) const;  // From one string too.
  void Read(std::map<std::string, std::string>& target) const;

  // Requires a table with no other keys.
  void AllowOnly(const std::vector<std::string_view>& names) const;
  void Require(std::string_view name) const;
  void Reject(std::string_view problem) const;

 private:
  Field Child(const TomlValue* value, std::string key) const;

  const TomlValue* value_;
  std::string key_;
  Recipe* recipe_;
  absl::Status* status_;
};

}  // namespace perfkit::pgo
