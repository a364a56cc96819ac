// Reading the values of a Cargo.toml, in which anything may be missing.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/toml_reader.h"

namespace perfkit::cargo {

// What is missing is an empty table at line 0.
const TomlValue& At(const TomlValue& table, std::initializer_list<std::string_view> keys);

std::vector<std::string> TextsOf(const TomlValue& array);

// The entries of these sections, such as "dependencies", for every target.
std::vector<const TomlValue*> Entries(const TomlValue& manifest,
                                      const std::vector<std::string>& sections);

}  // namespace perfkit::cargo
