#include "record/cargo/config.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

// The weakest first.
std::vector<fs::path> ConfigFolders(const fs::path& directory, const Environment& environment) {
  std::vector<fs::path> folders;
  for (fs::path folder = AbsolutePath(directory).value_or(directory);;
       folder = folder.parent_path()) {
    folders.push_back(folder / ".cargo");
    if (!folder.has_relative_path()) break;
  }
  const std::string usual_home = Cat(environment.Get("HOME").value_or(""), "/.cargo");
  const std::string_view given_home = environment.Get("CARGO_HOME").value_or("");
  const fs::path home = directory / (given_home.empty() ? usual_home : given_home);
  const auto is_home = [&](const fs::path& folder) {
    std::error_code absent;
    return fs::equivalent(folder, home, absent);
  };
  if (std::ranges::none_of(folders, is_home)) folders.push_back(home);
  std::ranges::reverse(folders);
  return folders;
}

}  // namespace

std::vector<std::string> SplitAtSpaces(std::string_view text) {
  return absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

absl::StatusOr<Config> Config::Load(const fs::path& directory, Environment environment,
                                    const std::vector<std::string>& arguments) {
  Config config;
  for (const fs::path& folder : ConfigFolders(directory, environment)) {
    const fs::path file = folder / (Exists(folder / "config") ? "config" : "config.toml");
    if (Exists(file)) RETURN_IF_ERROR(config.LoadFile(file, 0));
  }
  config.environment_ = std::move(environment);
  config.layers_.push_back({.base = directory});
  for (const std::string& argument : arguments) {
    if (Exists(directory / argument)) {
      RETURN_IF_ERROR(config.LoadFile(directory / argument, 0));
    } else {
      ASSIGN_OR_RETURN(TomlValue table, TomlValue::Parse(*BorrowBytes(argument, "--config"), {}));
      config.layers_.push_back({.table = std::move(table), .base = directory});
    }
  }
  return config;
}

absl::Status Config::LoadFile(const fs::path& path, int depth) {
  constexpr int kDeepest = 32;
  if (depth > kDeepest) return InFile(path.native(), DataLoss("the file includes itself"));
  ASSIGN_OR_RETURN(const SharedSource source, OpenFile(path));
  ASSIGN_OR_RETURN(TomlValue table, TomlValue::Parse(*source, {}));
  if (const TomlValue* includes = table.Find("include")) {
    for (const TomlValue& include : includes->items) {
      const TomlValue* named = include.Find("path");
      const fs::path other = path.parent_path() / (named == nullptr ? include : *named).text;
      if (Exists(other)) RETURN_IF_ERROR(LoadFile(other, depth + 1));
    }
  }
  layers_.push_back({.table = std::move(table), .base = path.parent_path().parent_path()});
  return absl::OkStatus();
}

std::optional<TomlValue> Config::Find(const Layer& layer, const Key& key) const {
  if (!layer.table) {
    const auto text = environment_.Get(absl::AsciiStrToUpper(
        absl::StrReplaceAll(Cat("CARGO_", absl::StrJoin(key, "_")), {{"-", "_"}, {".", "_"}})));
    if (!text) return std::nullopt;
    return TomlValue{.kind = TomlValue::Kind::kString, .text = std::string(*text)};
  }
  const TomlValue* value = &*layer.table;
  for (const std::string& part : key) {
    value = value->Find(part);
    if (value == nullptr) return std::nullopt;
  }
  return *value;
}

std::optional<std::string> Config::Text(const Key& key) const {
  std::optional<std::string> text;
  for (const Layer& layer : layers_) {
    if (const auto value = Find(layer, key)) {
      text = value->items.empty() ? value->text : value->items.front().text;
    }
  }
  return text;
}

std::optional<std::string> Config::Program(const Key& key) const {
  std::optional<std::string> program;
  for (const Layer& layer : layers_) {
    if (const auto value = Find(layer, key)) {
      program = value->text;
      if (program->find('/') != std::string::npos) program = layer.base / *program;
    }
  }
  return program;
}

std::vector<std::string> Config::List(const Key& key) const {
  std::vector<std::string> words;
  for (const Layer& layer : layers_) {
    const std::optional<TomlValue> value = Find(layer, key);
    if (!value) continue;
    // A file's string replaces what came before it, but a variable adds to that.
    if (value->kind == TomlValue::Kind::kString && layer.table) words.clear();
    Append(words, SplitAtSpaces(value->text));
    for (const TomlValue& item : value->items) words.push_back(item.text);
  }
  return words;
}

std::set<std::string> Config::Names(const Key& key) const {
  std::set<std::string> names;
  for (const Layer& layer : layers_) {
    const TomlValue table = Find(layer, key).value_or(TomlValue());
    for (const TomlValue& entry : table.items) names.insert(entry.name);
  }
  return names;
}

}  // namespace perfkit::cargo
