#include "record/cargo/manifest_values.h"

namespace perfkit::cargo {

const TomlValue& At(const TomlValue& table, std::initializer_list<std::string_view> keys) {
  static const TomlValue kNothing{.line = 0};
  const TomlValue* value = &table;
  for (const std::string_view key : keys) {
    value = value->Find(key);
    if (value == nullptr) return kNothing;
  }
  return *value;
}

std::vector<std::string> TextsOf(const TomlValue& array) {
  std::vector<std::string> texts;
  texts.reserve(array.items.size());
  for (const TomlValue& item : array.items) texts.push_back(item.text);
  return texts;
}

std::vector<const TomlValue*> Entries(const TomlValue& manifest,
                                      const std::vector<std::string>& sections) {
  std::vector<const TomlValue*> entries;
  const auto add = [&](const TomlValue& table, const std::string& section) {
    for (const TomlValue& entry : At(table, {section}).items) entries.push_back(&entry);
  };
  for (const std::string& section : sections) {
    add(manifest, section);
    for (const TomlValue& target : At(manifest, {"target"}).items) add(target, section);
  }
  return entries;
}

}  // namespace perfkit::cargo
