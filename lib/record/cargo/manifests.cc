#include "record/cargo/manifests.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/text/text.h"
#include "model/build_terms.h"
#include "parsers/rust/tokens.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr const char* kManifest = "Cargo.toml";

// What is missing is an empty table.
const TomlValue& At(const TomlValue& table, std::initializer_list<std::string_view> keys) {
  static const TomlValue kNothing{.line = 0};
  const TomlValue* value = &table;
  for (const std::string_view key : keys) {
    value = value->Find(key);
    if (value == nullptr) return kNothing;
  }
  return *value;
}

Words TextsOf(const TomlValue& array) {
  Words texts;
  for (const TomlValue& item : array.items) texts.push_back(item.text);
  return texts;
}

// The entries of these sections, for every target.
std::vector<const TomlValue*> Entries(const TomlValue& manifest, const Words& sections) {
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

std::string PackageOf(const TomlValue& entry) {
  const std::string& renamed = At(entry, {"package"}).text;
  return renamed.empty() ? entry.name : renamed;
}

// These features and all that they turn on: other features, and "dep:NAME" for each dependency.
std::set<std::string> TurnedOnBy(Words features, const TomlValue& manifest) {
  std::set<std::string> all;
  while (!features.empty()) {
    const std::string entry = features.back().substr(0, features.back().find('/'));
    features.pop_back();
    if (entry.ends_with('?') || !all.insert(entry).second) continue;
    const TomlValue* listed = At(manifest, {"features"}).Find(entry);
    if (listed != nullptr) Append(features, TextsOf(*listed));
    if (listed == nullptr && !entry.starts_with("dep:")) features.push_back(Cat("dep:", entry));
  }
  return all;
}

// `asked` are the features that the user names.
void AddDefaults(const TomlValue& manifest, const Words& asked, DependencyLine& line) {
  const std::set<std::string> with = TurnedOnBy({"default"}, manifest);
  const std::set<std::string> without = TurnedOnBy(asked, manifest);
  for (const std::string& feature : TextsOf(At(manifest, {"features", "default"}))) {
    if (!without.contains(feature)) line.default_features.push_back(feature);
  }
  for (const TomlValue* entry : Entries(manifest, {"dependencies", "build-dependencies"})) {
    const std::string key = Cat("dep:", entry->name);
    if (At(*entry, {"optional"}).text == "true" && with.contains(key) && !without.contains(key))
      line.default_packages.push_back(PackageOf(*entry));
  }
}

// Those that the user's own features ask of a dependency, as "NAME/FEATURE".
Words FeaturesPassedOn(const Call& user, const TomlValue& manifest, const std::string& name) {
  Words passed;
  for (const std::string& feature : FeaturesOf(user)) {
    for (const std::string& entry : TextsOf(At(manifest, {"features", feature}))) {
      if (entry.starts_with(Cat(name, "/")) || entry.starts_with(Cat(name, "?/")))
        passed.push_back(entry.substr(entry.find('/') + 1));
    }
  }
  return passed;
}

// What was compiled, and what other targets or platforms may compile.
std::set<fs::path> SourcesOf(const fs::path& package, const std::vector<Call>& calls) {
  std::set<fs::path> files;
  for (const Call& call : calls) {
    if (call.package_folder != package) continue;
    for (const fs::path& file : call.NewInputs().value_or(Inputs()).files)
      files.insert((call.directory / file).lexically_normal());
  }
  for (const char* folder : {"src", "tests", "examples", "benches"}) {
    const auto listed = ListFiles(package / folder, Depth::kRecursive);
    if (listed.ok()) files.insert(listed->begin(), listed->end());
  }
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".rs"; });
  return files;
}

bool StartsPath(const std::vector<rust::Token>& tokens, size_t at) {
  const auto text = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
  if (text(at - 1) == "use" || text(at - 1) == "crate") return true;
  const bool follows_path = text(at - 1) == ":" && text(at - 2) == ":" && at >= 3 &&
                            tokens[at - 3].is_word() && text(at - 3) != "use";
  return text(at + 1) == ":" && text(at + 2) == ":" && !follows_path;
}

}  // namespace

Words FeaturesOf(const Call& call) {
  constexpr std::string_view kStart = "feature=\"";
  Words features;
  for (const std::string& cfg : call.Values("--cfg")) {
    if (cfg.starts_with(kStart))
      features.push_back(cfg.substr(kStart.size(), cfg.size() - kStart.size() - 1));
  }
  std::ranges::sort(features);
  return features;
}

const TomlValue& Manifests::Load(const fs::path& folder) {
  const auto [entry, is_new] = manifests_.try_emplace(folder);
  if (!is_new) return entry->second;
  if (const auto file = OpenFile(folder / kManifest); file.ok())
    entry->second = TomlValue::Parse(**file, {}).value_or(TomlValue());
  return entry->second;
}

const Manifests::Mentions& Manifests::MentionsIn(const Call& user) {
  const auto [entry, is_new] = mentions_.try_emplace(user.package_folder);
  if (!is_new) return entry->second;
  for (const fs::path& file : SourcesOf(user.package_folder, *calls_)) {
    const std::string text = ReadFile(file).value_or("");
    const std::vector<rust::Token> tokens = rust::Tokenize(text);
    std::set<std::string_view> in_file;
    for (size_t at = 0; at < tokens.size(); ++at) {
      if (!tokens[at].is_word() || !StartsPath(tokens, at)) continue;
      DependencyLine& line = entry->second[std::string(tokens[at].text)];
      if (line.mentions++ == 0) line.first_mention = Cat(user.Shown(file), ":", tokens[at].line);
      if (in_file.insert(tokens[at].text).second) ++line.files;
    }
  }
  return entry->second;
}

std::optional<DependencyLine> Manifests::LineFor(const Call& user, const std::string& name,
                                                 const std::string& package, const Call* used) {
  const TomlValue& manifest = Load(user.package_folder);
  const TomlValue& shared = At(Load(user.directory), {"workspace", "dependencies"});
  const Words sections = user.crate.role == kBuildScriptRole
                             ? Words{"build-dependencies", "build_dependencies"}
                             : Words{"dependencies", "dev-dependencies", "dev_dependencies"};
  for (const TomlValue* entry : Entries(manifest, sections)) {
    const TomlValue& whole =
        At(*entry, {"workspace"}).text == "true" ? At(shared, {entry->name}) : *entry;
    const bool is_renamed = whole.Find("package") != nullptr;
    if (is_renamed ? absl::StrReplaceAll(entry->name, {{"-", "_"}}) != name
                   : entry->name != package)
      continue;

    const Mentions& mentions = MentionsIn(user);
    DependencyLine line = mentions.contains(name) ? mentions.at(name) : DependencyLine();
    line.name = name;
    line.location = Cat(user.Shown(user.package_folder / kManifest), ":", entry->line);
    const bool takes_defaults = At(whole, {"default-features"}).text != "false" &&
                                At(whole, {"default_features"}).text != "false";
    if (used != nullptr && takes_defaults) {
      Words asked = FeaturesPassedOn(user, manifest, entry->name);
      for (const TomlValue* each : {entry, &whole}) Append(asked, TextsOf(At(*each, {"features"})));
      AddDefaults(Load(used->package_folder), asked, line);
    }
    return line;
  }
  return std::nullopt;
}

std::string Manifests::LocationInProfile(const Call& call, const std::string& profile,
                                         const std::string& key) {
  const TomlValue& table = At(Load(call.directory), {"profile", profile});
  return Cat(kManifest, ":", std::max<uint64_t>({At(table, {key}).line, table.line, 1}));
}

}  // namespace perfkit::cargo
