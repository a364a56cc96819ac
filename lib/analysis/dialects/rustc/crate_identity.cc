#include "analysis/dialects/rustc/crate_identity.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Package {
  std::string name;
  std::string version;
};

bool StartsLikeVersion(std::string_view text) {
  const size_t digits = text.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && text[digits] == '.';
}

// Splits "serde@1.0.215" or "serde-1.0.215".
std::optional<Package> SplitPackage(std::string_view folder, char separator) {
  for (size_t at = folder.find(separator); at != std::string_view::npos;
       at = folder.find(separator, at + 1)) {
    if (at > 0 && StartsLikeVersion(folder.substr(at + 1))) {
      return Package{.name = ToValidUtf8(folder.substr(0, at)),
                     .version = ToValidUtf8(folder.substr(at + 1))};
    }
  }
  return std::nullopt;
}

fs::path MainSource(const Words& words) {
  const auto found = std::ranges::find_if(words, [](auto& word) { return word.ends_with(".rs"); });
  return found == words.end() ? "" : *found;
}

std::optional<Package> FindPackage(const fs::path& profile, const fs::path& source) {
  if (auto recorded = SplitPackage(profile.parent_path().filename().native(), '@')) return recorded;
  std::optional<Package> innermost;
  for (const fs::path& folder : source.parent_path()) {
    if (auto package = SplitPackage(folder.native(), '-')) innermost = std::move(package);
  }
  return innermost;
}

// rustc calls the file CRATE-PID.mm_profdata, with "unknown-crate" unless it had --crate-name.
std::string NameFromFile(const fs::path& profile) {
  std::string name = ToValidUtf8(profile.filename().native());
  name.erase(std::min(name.find('.', 1), name.size()));
  const size_t dash = name.find_last_not_of("0123456789");
  if (dash != std::string::npos && dash > 0 && name[dash] == '-') name.erase(dash);
  return name;
}

std::string RoleOf(const std::string& cmd, const fs::path& source) {
  const auto has = [&](const std::string& flag, const std::string& value) {
    return cmd.find(Cat(" ", flag, " ", value, " ")) != std::string::npos ||
           cmd.find(Cat(" ", flag, "=", value, " ")) != std::string::npos;
  };
  if (cmd.find(" --test ") != std::string::npos || has("--cfg", "test")) {
    // A package's library and program share a name, and each has tests.
    return source.filename() == "main.rs" ? "bin test" : "test";
  }
  if (has("--crate-type", "proc-macro")) return "proc-macro";
  return has("--crate-type", "bin") ? "bin" : "";
}

// Each `--extern NAME=PATH`. A package may be renamed there, but its file keeps the crate's name.
Words DependenciesOf(const Words& words) {
  std::set<std::string> names;
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] != "--extern") continue;
    const size_t equals = words[i].find('=');
    std::string name = fs::path(words[i].substr(equals + 1)).stem();
    const bool is_file = equals != std::string::npos && name.starts_with("lib");
    names.insert(is_file ? name.substr(3, name.find('-') - 3) : words[i].substr(0, equals));
  }
  return {names.begin(), names.end()};
}

// The default events and `function-args` cost a few percent. These add up to a third.
Words CostlyEventsOf(const Words& words) {
  constexpr std::string_view kFlag = "self-profile-events=";
  Words asked;
  for (const std::string& word : words) {
    const size_t at = word.find(kFlag);
    if (at != std::string::npos) asked = absl::StrSplit(word.substr(at + kFlag.size()), ',');
  }
  const auto has = [&](const char* name) {
    return std::ranges::count(asked, name) + std::ranges::count(asked, "all") > 0;
  };
  Words costly;
  if (has("args") || has("query-keys")) costly.emplace_back("args");
  if (has("llvm")) costly.emplace_back("llvm");
  if (has("query-cache-hit")) costly.emplace_back("query-cache-hit");
  return costly;
}

std::string ModeOf(const Words& words) {
  std::string mode = "opt-level=0";
  for (std::string_view word : words) {
    if (word.starts_with("--emit=") && word.ends_with("metadata")) return kCheckMode;
    if (word.starts_with("-C")) word.remove_prefix(2);
    if (word.starts_with("opt-level=")) mode = word;
    if (word == "-O") mode = "opt-level=3";
  }
  return mode;
}

}  // namespace

std::string CrateNameOfPackage(std::string package) {
  std::ranges::replace(package, '-', '_');
  return package;
}

Crate IdentifyCrate(std::string_view profile_name, const std::optional<Metadata>& metadata) {
  const Metadata known = metadata.value_or(Metadata());
  const fs::path source = MainSource(absl::StrSplit(known.cmd, ' '));
  const std::optional<Package> package = FindPackage(profile_name, source);

  Crate crate{.name = known.CrateName(),
              .version = package ? package->version : "",
              .role = RoleOf(known.cmd, source)};
  if (crate.name.empty())
    crate.name = source.empty() ? NameFromFile(profile_name) : source.stem().native();
  if (crate.name.starts_with("build_script_")) {
    crate.role = kBuildScriptRole;
    const std::string folder = package ? package->name : source.parent_path().filename().native();
    if (!folder.empty()) crate.name = CrateNameOfPackage(folder);
  }
  return crate;
}

CrateRun WholeRun(std::string_view profile_name, const Summary& summary) {
  const Crate crate = IdentifyCrate(profile_name, summary.metadata);
  CrateRun run{.crate = crate,
               .label = crate.Label(),
               .start_time = summary.metadata ? summary.metadata->start_time : 0,
               .wall_time = summary.wall_time.value_or(0),
               .total_time = summary.total_time,
               .self_time = summary.Totals().self_time,
               .sections = summary.sections};
  ReadCommandLine(summary.metadata, run);
  const Words words = absl::StrSplit(summary.metadata.value_or(Metadata()).cmd, ' ');
  const std::optional<Package> package = FindPackage(profile_name, MainSource(words));
  if (package && CrateNameOfPackage(package->name) != crate.name)
    run.package = CrateNameOfPackage(package->name);
  return run;
}

void ReadCommandLine(const std::optional<Metadata>& metadata, CrateRun& run) {
  if (!metadata) return;
  const Words words = absl::StrSplit(metadata->cmd, ' ');
  run.dependencies = DependenciesOf(words);
  run.costly_events = CostlyEventsOf(words);
  run.mode = ModeOf(words);
}

std::string RepetitionKey(std::string_view profile_name, const std::optional<Metadata>& metadata,
                          std::optional<uint64_t> event_count) {
  if (!metadata) {
    std::string name = NameFromFile(profile_name);
    return name.erase(name.find_last_not_of("0123456789") + 1);  // "run1" and "run2".
  }
  const Words words = absl::StrSplit(metadata->cmd, ' ');
  if (metadata->CrateName().empty()) {
    // Any program may be a main.rs. The compiler does the same work on the same source, though,
    // unless its threads race or it has a cache.
    const fs::path source = MainSource(words);
    const bool may_vary = source.empty() || std::ranges::any_of(words, [](std::string_view word) {
                            return word.find("threads=") != std::string_view::npos ||
                                   word.find("incremental=") != std::string_view::npos;
                          });
    return Cat(source, " ", may_vary ? 0 : event_count.value_or(0));
  }
  // cargo may compile one crate twice, for the host and the target, and tells the two apart by
  // this.
  const auto hash =
      std::ranges::find_if(words, [](auto& word) { return word.starts_with("metadata="); });
  return Cat(IdentifyCrate(profile_name, metadata).Label(), " ", hash == words.end() ? "" : *hash);
}

std::string VariantKey(const std::optional<Metadata>& metadata) {
  if (!metadata) return "";
  const Words words = absl::StrSplit(metadata->cmd, ' ');
  const auto has = [&](std::string_view start, std::string_view end = "") {
    return std::ranges::any_of(
        words, [&](auto& word) { return word.starts_with(start) && word.ends_with(end); });
  };
  // cargo builds for the host without --target, in full even for `cargo check`, and by default
  // with neither debug information nor optimization.
  std::string key;
  for (const bool suggests_host :
       {!has("--target"), has("--emit=", "link"), !has("debuginfo="), !has("opt-level=")}) {
    key += suggests_host ? '1' : '0';
  }
  for (const std::string& word : words) {
    if (word.starts_with("feature=")) key += word;
  }
  return key;
}

void RepetitionWatch::See(std::string_view profile_name, const std::optional<Metadata>& metadata,
                          std::optional<uint64_t> event_count) {
  if (keys_.insert(RepetitionKey(profile_name, metadata, event_count)).second) return;
  if (repeats_++ == 0) first_repeat_ = profile_name;
}

void RepetitionWatch::AddDiagnosticTo(Diagnostics& diagnostics) const {
  if (repeats_ == 0) return;
  diagnostics.push_back(Diagnose(
      "repeated_crates", "this is the sum of several recordings, not one build: it has ",
      Counted(repeats_, "profile"), " of a crate that it has already, such as ", first_repeat_));
}

}  // namespace perfkit
