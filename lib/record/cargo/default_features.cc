#include "record/cargo/default_features.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/text/text.h"
#include "parsers/rust/mentions.h"
#include "record/cargo/manifest_values.h"

namespace perfkit::cargo {
namespace {

using Words = std::vector<std::string>;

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

Words FeaturesBehind(const rust::Names& named, const Call& used) {
  Words features;
  for (const std::filesystem::path& file : used.NewInputs().value_or(Inputs()).files) {
    if (file.extension() != ".rs") continue;
    for (const auto& [feature, names] :
         rust::NamesByFeature(ReadFile(used.directory / file).value_or(""))) {
      if (std::ranges::any_of(names, [&](auto& name) { return named.contains(name); }))
        features.push_back(feature);
    }
  }
  return features;
}

std::vector<const TomlValue*> OptionalIn(const std::set<std::string>& turned_on,
                                         const TomlValue& manifest) {
  std::vector<const TomlValue*> entries = Entries(manifest, {"dependencies", "build-dependencies"});
  std::erase_if(entries, [&](const TomlValue* entry) {
    return At(*entry, {"optional"}).text != "true" || !turned_on.contains(Cat("dep:", entry->name));
  });
  return entries;
}

}  // namespace

void AddDefaults(const Call& used, const TomlValue& manifest, Words asked, const rust::Names& named,
                 DependencyLine& line) {
  const std::vector<const TomlValue*> optional =
      OptionalIn(TurnedOnBy({"default"}, manifest), manifest);
  if (optional.empty()) return;
  Append(asked, FeaturesBehind(named, used));
  const std::set<std::string> needed = TurnedOnBy(asked, manifest);
  for (const std::string& feature : TextsOf(At(manifest, {"features", "default"}))) {
    if (!needed.contains(feature)) line.default_features.push_back(feature);
  }
  for (const TomlValue* entry : optional) {
    if (!needed.contains(Cat("dep:", entry->name)))
      line.default_packages.push_back(PackageOf(*entry));
  }
}

}  // namespace perfkit::cargo
