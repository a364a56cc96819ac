#include "cargo/rustflags.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/files.h"
#include "base/status.h"
#include "base/toml_reader.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr int kDeepest = 32;

Words SplitAtSpaces(std::string_view text) {
  return absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

// Evaluates the expression at the front of its text.
class CfgExpression {
 public:
  CfgExpression(std::string_view text, std::string_view printed) : rest_(text) {
    for (const absl::string_view line : absl::StrSplit(ToAbsl(printed), '\n')) {
      facts_.emplace(Trimmed(ToStd(line)));
    }
  }

  bool Evaluate(int depth = 0) {
    const std::string name(TakeUntil("(),= \t"));
    if (Skip('=') && Skip('"')) {
      const std::string_view value = TakeUntil("\"");
      return Skip('"') && facts_.contains(Cat(name, "=\"", value, "\""));
    }
    if (!Skip('(')) return name == "true" || (!name.empty() && facts_.contains(name));
    bool all = true;
    bool any = false;
    for (bool more = !Skip(')'); more && depth < kDeepest;) {
      const bool holds = Evaluate(depth + 1);
      all = all && holds;
      any = any || holds;
      const bool has_comma = Skip(',');
      more = !Skip(')') && has_comma;
    }
    if (name == "not") return !any;
    return name == "all" ? all : any;
  }

 private:
  bool Skip(char expected) {
    rest_ = Trimmed(rest_);
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view TakeUntil(std::string_view stops) {
    rest_ = Trimmed(rest_);
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  std::set<std::string> facts_;
};

// Every configuration file, and over them the environment.
class Configuration {
 public:
  explicit Configuration(const Environment& environment) : environment_(&environment) {}

  absl::Status Load(const fs::path& directory) {
    std::vector<fs::path> folders;
    for (fs::path folder = directory;; folder = folder.parent_path()) {
      folders.push_back(folder / ".cargo");
      if (!folder.has_relative_path()) break;
    }
    const fs::path user_home = environment_->Get("HOME").value_or("/");
    const fs::path home =
        directory / environment_->Get("CARGO_HOME").value_or((user_home / ".cargo").native());
    ASSIGN_OR_RETURN(const fs::path real_home, AbsolutePath(home));
    if (std::ranges::find(folders, real_home) == folders.end()) folders.push_back(real_home);

    std::ranges::reverse(folders);
    for (const fs::path& folder : folders) {
      const fs::path file = folder / (Exists(folder / "config") ? "config" : "config.toml");
      if (Exists(file)) RETURN_IF_ERROR(LoadFile(file, 0));
    }
    return absl::OkStatus();
  }

  // Arrays add up from the weakest file to the strongest, and a string replaces.
  Words List(const Words& key) const {
    Words words;
    for (const TomlValue& file : files_) {
      const TomlValue* value = &file;
      for (const std::string& part : key) value = value == nullptr ? nullptr : value->Find(part);
      if (value == nullptr) continue;
      if (value->kind == TomlValue::Kind::kString) words = SplitAtSpaces(value->text);
      for (const TomlValue& item : value->items) words.push_back(item.text);
    }
    const std::string variable = absl::AsciiStrToUpper(
        absl::StrReplaceAll(Cat("CARGO_", absl::StrJoin(key, "_")), {{"-", "_"}, {".", "_"}}));
    Append(words, SplitAtSpaces(environment_->Get(variable).value_or("")));
    return words;
  }

  std::set<std::string> CfgKeys() const {
    std::set<std::string> keys;
    for (const TomlValue& file : files_) {
      const TomlValue* targets = file.Find("target");
      if (targets == nullptr) continue;
      for (const TomlValue& target : targets->items) {
        if (target.name.starts_with("cfg(")) keys.insert(target.name);
      }
    }
    return keys;
  }

 private:
  absl::Status LoadFile(const fs::path& path, int depth) {
    if (depth > kDeepest) return InFile(path.native(), DataLoss("the file includes itself"));
    ASSIGN_OR_RETURN(const SharedSource source, OpenFile(path));
    ASSIGN_OR_RETURN(TomlValue file, TomlValue::Parse(*source, {}));
    if (const TomlValue* includes = file.Find("include")) {
      for (const TomlValue& include : includes->items) {
        const TomlValue* named = include.Find("path");
        const fs::path other = path.parent_path() / (named == nullptr ? include : *named).text;
        if (Exists(other)) RETURN_IF_ERROR(LoadFile(other, depth + 1));
      }
    }
    files_.push_back(std::move(file));
    return absl::OkStatus();
  }

  const Environment* environment_;
  std::vector<TomlValue> files_;  // The weakest first.
};

absl::StatusOr<Words> ConfiguredFlags(const Configuration& configuration, const std::string& target,
                                      const AskRustc& ask_rustc) {
  const Words for_triple = configuration.List({"target", target, "rustflags"});
  const Words for_build = configuration.List({"build", "rustflags"});
  Words flags = for_triple.empty() ? for_build : for_triple;
  // Flags can change which cfg values hold, so cargo asks a second time with those that it found.
  for (int round = 0; round < 2 && !configuration.CfgKeys().empty(); ++round) {
    Words arguments = {"--print", "cfg", "--target", target};
    Append(arguments, flags);
    ASSIGN_OR_RETURN(const std::string printed, ask_rustc(std::move(arguments)));
    flags = for_triple;
    for (const std::string& key : configuration.CfgKeys()) {
      if (MatchesCfg(key, printed)) Append(flags, configuration.List({"target", key, "rustflags"}));
    }
    if (flags.empty()) flags = for_build;
  }
  return flags;
}

}  // namespace

bool MatchesCfg(std::string_view key, std::string_view printed_cfg) {
  return CfgExpression(key, printed_cfg).Evaluate();
}

absl::StatusOr<BuildSettings> ReadBuildSettings(const fs::path& directory,
                                                const Environment& environment,
                                                const AskRustc& ask_rustc) {
  Configuration configuration(environment);
  RETURN_IF_ERROR(configuration.Load(directory));

  BuildSettings settings;
  if (const Words targets = configuration.List({"build", "target"});
      !targets.empty() && targets.back() != "host-tuple") {
    settings.target = targets.back();
  } else {
    ASSIGN_OR_RETURN(const std::string version, ask_rustc({"-vV"}));
    const Words words = SplitAtSpaces(version);
    const auto label = std::ranges::find(words, "host:");
    if (words.end() - label < 2) return FailedPrecondition("rustc -vV names no host");
    settings.target = label[1];
  }

  if (const auto encoded = environment.Get("CARGO_ENCODED_RUSTFLAGS")) {
    if (!encoded->empty()) settings.rustflags = absl::StrSplit(ToAbsl(*encoded), '\x1f');
  } else if (const auto spaced = environment.Get("RUSTFLAGS")) {
    settings.rustflags = SplitAtSpaces(*spaced);
  } else {
    ASSIGN_OR_RETURN(settings.rustflags,
                     ConfiguredFlags(configuration, settings.target, ask_rustc));
  }
  return settings;
}

void SetRustflags(const Words& flags, Environment& environment) {
  environment.Set("CARGO_ENCODED_RUSTFLAGS", absl::StrJoin(flags, "\x1f"));
}

}  // namespace perfkit::cargo
