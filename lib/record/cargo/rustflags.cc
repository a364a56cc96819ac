#include "record/cargo/rustflags.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/status.h"
#include "record/cargo/config.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr int kDeepest = 32;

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

absl::StatusOr<Words> ConfiguredFlags(const Config& config, const std::string& target,
                                      const AskRustc& ask_rustc) {
  const Words for_triple = config.List({"target", target, "rustflags"});
  const Words for_build = config.List({"build", "rustflags"});
  Words flags = for_triple.empty() ? for_build : for_triple;
  std::set<std::string> cfg_keys = config.Names({"target"});
  std::erase_if(cfg_keys, [](const std::string& key) { return !key.starts_with("cfg("); });
  // Flags can change which cfg values hold, so cargo asks a second time with those that it found.
  for (int round = 0; round < 2 && !cfg_keys.empty(); ++round) {
    Words arguments = {"--print", "cfg", "--target", target};
    Append(arguments, flags);
    ASSIGN_OR_RETURN(const std::string printed, ask_rustc(std::move(arguments)));
    flags = for_triple;
    for (const std::string& key : cfg_keys) {
      if (MatchesCfg(key, printed)) Append(flags, config.List({"target", key, "rustflags"}));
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
  ASSIGN_OR_RETURN(const Config config, Config::Load(directory, environment));
  BuildSettings settings{.target = config.Text({"build", "target"}).value_or("")};
  if (settings.target.empty() || settings.target == "host-tuple") {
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
    ASSIGN_OR_RETURN(settings.rustflags, ConfiguredFlags(config, settings.target, ask_rustc));
  }
  return settings;
}

void SetRustflags(const Words& flags, Environment& environment) {
  environment.Set("CARGO_ENCODED_RUSTFLAGS", absl::StrJoin(flags, "\x1f"));
}

}  // namespace perfkit::cargo
