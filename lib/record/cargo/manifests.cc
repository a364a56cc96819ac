#include "record/cargo/manifests.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/containers.h"
#include "base/text/text.h"
#include "model/build_terms.h"
#include "record/cargo/default_features.h"
#include "record/cargo/manifest_values.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr const char* kManifest = "Cargo.toml";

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

Use Manifests::UseOf(const Call& user, const std::string& name) {
  const auto [entry, is_new] =
      uses_.try_emplace({user.package_folder, user.crate.role == kBuildScriptRole});
  if (is_new) entry->second = UsesInPackageOf(user, *calls_);
  return entry->second[name];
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

    auto [line, named] = UseOf(user, name);
    line.name = name;
    line.location = Cat(user.Shown(user.package_folder / kManifest), ":", entry->line);
    line.features_location = &whole == entry ? line.location : Cat(kManifest, ":", whole.line);
    const bool is_for_tests = std::ranges::count(Entries(manifest, {sections.front()}), entry) == 0;
    line.is_needed_elsewhere |= is_for_tests && line.mentions > 0;
    const bool takes_defaults = At(whole, {"default-features"}).text != "false" &&
                                At(whole, {"default_features"}).text != "false";
    if (used != nullptr && takes_defaults) {
      Words asked = FeaturesPassedOn(user, manifest, entry->name);
      for (const TomlValue* each : {entry, &whole}) Append(asked, TextsOf(At(*each, {"features"})));
      AddDefaults(*used, Load(used->package_folder), asked, named, line);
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
