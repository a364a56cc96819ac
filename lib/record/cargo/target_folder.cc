#include "record/cargo/target_folder.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/text/json_reader.h"
#include "base/text/text.h"
#include "model/build_terms.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// As the file without ".json" holds it.
std::string FingerprintText(uint64_t fingerprint) {
  return Cat(absl::Hex(__builtin_bswap64(fingerprint), absl::kZeroPad16));
}

// `file` is .fingerprint/PACKAGE-HASH/KIND-TARGET.json.
Units::Unit UnitOf(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const fs::path top = folder.parent_path().parent_path();
  const std::string name = file.stem();
  const bool is_script = !name.starts_with("lib-");
  Units::Unit unit{.package = PackageOfFolder(folder), .is_script_run = name.starts_with("run-")};
  const auto underscored = [](const auto& text) { return absl::StrReplaceAll(text, {{"-", "_"}}); };
  unit.crate = {.name = underscored(is_script ? unit.package : name.substr(name.find('-') + 1)),
                .role = is_script ? kBuildScriptRole : ""};

  const std::string ending = Cat("-", HashOfFolder(folder), ".d");
  std::optional<Inputs> inputs =
      Inputs::Read(is_script ? top / "build" / folder.filename() / Cat("build_script_build", ending)
                             : top / "deps" / Cat(unit.crate.name, ending));
  if (!inputs && !is_script) inputs = Inputs::Read(top / "deps" / Cat(unit.crate.name, ".d"));
  if (!inputs || inputs->files.empty()) return unit;
  unit.is_own = inputs->files.front().is_relative();
  for (const fs::path& part : unit.is_own ? fs::path() : inputs->files.front()) {
    if (PackageOfFolder(part) == unit.package) unit.crate.version = HashOfFolder(part);
  }
  return unit;
}

}  // namespace

std::string PackageOfFolder(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.substr(0, name.rfind('-'));
}

std::string HashOfFolder(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.substr(name.rfind('-') + 1);
}

fs::path ProfileFolder(const Call& call) {
  const fs::path parent = call.OutputFolder().parent_path();
  return call.crate.role == kBuildScriptRole ? parent.parent_path() : parent;
}

std::optional<ScriptRun> ScriptRun::Read(const fs::path& output) {
  const fs::path folder = output.parent_path();
  const std::optional<uint64_t> start = ModificationTime(folder / "invoked.timestamp");
  if (!start) return std::nullopt;
  ScriptRun run{.folder = folder,
                .start = *start,
                .end = ModificationTime(folder / "root-output").value_or(0)};
  for (const std::string& line :
       Words(absl::StrSplit(ReadFile(folder / "output").value_or(""), '\n'))) {
    const size_t equals = line.find('=');
    const std::string_view key = std::string_view(line).substr(0, equals);
    if (!key.starts_with("cargo:")) continue;
    if (key.ends_with(":rerun-if-changed"))
      run.watched.emplace_back(Trimmed(line.substr(equals + 1)));
    run.watches_variables |= key.ends_with(":rerun-if-env-changed");
  }
  return run;
}

Units::Units(const std::vector<Call>& calls) {
  std::set<fs::path> folders;
  for (const Call& call : calls) {
    if (call.package.empty()) continue;
    folders.insert(ProfileFolder(call));
    // A build for another target has its scripts and macros in a second folder.
    for (const std::string& search : call.Values("-L")) {
      if (search.starts_with("dependency="))
        folders.insert(fs::path(search.substr(search.find('=') + 1)).parent_path());
    }
  }
  for (const fs::path& folder : folders) {
    for (const fs::path& file :
         ListFiles(folder / ".fingerprint", Depth::kRecursive).value_or(std::vector<fs::path>())) {
      if (file.extension() != ".json") continue;
      const std::string hash = HashOfFolder(file.parent_path());
      file_of_hash_[hash] = file;
      hash_of_fingerprint_[ReadFile(fs::path(file).replace_extension()).value_or("")] = hash;
    }
  }
}

std::string Units::HashOfLibrary(const std::string& crate) const {
  std::pair<std::optional<uint64_t>, std::string> latest;
  for (const auto& [hash, file] : file_of_hash_) {
    if (absl::StrReplaceAll(file.stem().native(), {{"-", "_"}}) == Cat("lib_", crate))
      latest = std::max(latest, {ModificationTime(file), hash});
  }
  return latest.second;
}

std::optional<Units::Unit> Units::Find(const std::string& hash) const {
  const auto file = file_of_hash_.find(hash);
  if (file == file_of_hash_.end()) return std::nullopt;
  Unit unit = UnitOf(file->second);
  const auto json = JsonValue::Parse(ReadFile(file->second).value_or(""), "");
  for (const JsonValue& need : json.ok() ? (*json)["deps"].Items() : std::vector<JsonValue>()) {
    const std::vector<JsonValue> fields = need.Items();
    if (fields.empty()) continue;
    const auto needed = hash_of_fingerprint_.find(FingerprintText(fields.back().Unsigned()));
    if (needed != hash_of_fingerprint_.end()) unit.needs.push_back(needed->second);
  }
  return unit;
}

}  // namespace perfkit::cargo
