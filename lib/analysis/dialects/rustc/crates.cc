#include "analysis/dialects/rustc/crates.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "analysis/dialects/rustc/dialect.h"
#include "analysis/dialects/rustc/paths.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/build_terms.h"

namespace perfkit::rustc {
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

// A profile holds rustc's command line, but not the package or its version. Those come from the
// folder PACKAGE@VERSION that `perfkit record` puts it in, or else from the path of the sources.
CrateRun IdentifyCrate(std::string_view profile_name, const std::optional<Metadata>& metadata) {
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
  const std::string library = package ? CrateNameOfPackage(package->name) : "";
  return {.crate = crate, .package = library == crate.name ? "" : library};
}

void ReadCommandLine(const Metadata& metadata, CrateRun& run) {
  const Words words = absl::StrSplit(metadata.cmd, ' ');
  run.dependencies = DependenciesOf(words);
  run.costly_events = CostlyEventsOf(words);
  run.mode = ModeOf(words);
  // cargo silences the lints of all that it downloads.
  run.is_own |= MainSource(words).is_relative() || std::ranges::count(words, "--cap-lints") == 0;
}

std::string MainSourceOf(const Metadata& metadata) {
  return MainSource(absl::StrSplit(metadata.cmd, ' '));
}

bool IsCalled(const CrateRun& run, std::string_view name) {
  const std::string crate = Lowercase(CrateNameOfPackage(std::string(name)));
  return name == run.crate.Label() || crate == Lowercase(run.crate.name) ||
         (!crate.empty() && crate == Lowercase(run.package));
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
  return Cat(IdentifyCrate(profile_name, metadata).crate.Label(), " ",
             hash == words.end() ? "" : *hash);
}

// The target's before the host's, and then by their features.
std::string VariantKey(const Metadata& metadata) {
  const Words words = absl::StrSplit(metadata.cmd, ' ');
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

bool Defines(const Crate& crate, std::string_view item) {
  const std::string_view path = HomePath(item);
  const std::string_view root = path.substr(0, path.find(kSeparator));
  return crate.role == kBuildScriptRole ? root.starts_with("build_script_") : root == crate.name;
}

// "syn::parse" may be of two versions, or of a library and of its tests. A library that is the only
// one of its name goes without its label.
std::vector<bool> AmbiguousRuns(const std::vector<CrateRun>& runs) {
  struct Uses {
    size_t all = 0;
    size_t libraries = 0;
  };
  std::map<std::string_view, Uses> uses;
  for (const CrateRun& run : runs) {
    if (run.crate.role == kBuildScriptRole) continue;
    ++uses[run.crate.name].all;
    if (run.crate.role.empty()) ++uses[run.crate.name].libraries;
  }
  std::vector<bool> ambiguous;
  for (const CrateRun& run : runs) {
    const Uses& same = uses[run.crate.name];
    const size_t namesakes = run.crate.role.empty() ? same.libraries : same.all;
    ambiguous.push_back(run.crate.role == kBuildScriptRole || namesakes > 1);
  }
  return ambiguous;
}

// A summary without command lines shows only whether LLVM's passes were timed, and that only if it
// has every row and LLVM ran.
std::optional<std::string> CostlyEventsInRows(const Summary& summary) {
  if (summary.remainder || summary.Find("LLVM_module_optimize") == nullptr) return std::nullopt;
  return summary.Find("AlwaysInlinerPass") != nullptr || summary.Find("InstCombinePass") != nullptr
             ? "llvm"
             : "";
}

// A compiler that finds an error in the code does not get this far. One that only checks does.
bool ReachedItsEnd(const CrateRun& run) {
  return std::ranges::count(run.sections, kLinkerSection, &Section::name) > 0;
}

}  // namespace

std::string CrateNameOfPackage(std::string package) {
  std::ranges::replace(package, '-', '_');
  return package;
}

constexpr CrateRules kCrates = {
    .identify = IdentifyCrate,
    .read_command_line = ReadCommandLine,
    .main_source = MainSourceOf,
    .is_called = IsCalled,
    .repetition_key = RepetitionKey,
    .variant_key = VariantKey,
    .defines = Defines,
    .ambiguous_runs = AmbiguousRuns,
    .missing_crates = MissingCrates,
    .costly_events_in_rows = CostlyEventsInRows,
    .reached_its_end = ReachedItsEnd,
};

}  // namespace perfkit::rustc
