// rustc-perf's spellings of build profiles, backends and scenarios.

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "perfkit/storage/profile_id.h"
#include "storage/profile_key.h"

namespace perfkit {
namespace {

using Names = std::span<const char* const>;

// In the order of the enumerators.
constexpr std::array kProfileNames = {"check", "debug", "opt", "doc", "doc-json", "clippy"};
constexpr std::array kBackendNames = {"llvm", "cranelift"};
constexpr std::array kScenarioNames = {"full", "incr-full", "incr-unchanged"};
constexpr std::string_view kPatched = "incr-patched";

template <typename Enum>
std::string NameIn(Names names, Enum value) {
  const auto index = static_cast<size_t>(value);
  return index < names.size() ? names[index] : "";
}

template <typename Enum>
absl::StatusOr<Enum> FindIn(Names names, std::string_view text, std::string_view more = "") {
  const auto found = std::ranges::find(names, Lowercase(Trimmed(text)));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  return InvalidArgument("'", text, "' is not one of ", absl::StrJoin(names, ", "), more);
}

std::string Spell(const Scenario& scenario, std::string_view before_patch) {
  if (scenario.kind != Scenario::Kind::kIncrPatched) return NameIn(kScenarioNames, scenario.kind);
  return Cat(kPatched, before_patch, scenario.patch);
}

}  // namespace

std::string NameOf(BuildProfile profile) { return NameIn(kProfileNames, profile); }
std::string NameOf(CodegenBackend backend) { return NameIn(kBackendNames, backend); }
std::string NameOf(const Scenario& scenario) { return Spell(scenario, ": "); }
std::string storage::NameInKey(const Scenario& scenario) { return Spell(scenario, "-"); }

absl::StatusOr<BuildProfile> ParseBuildProfile(std::string_view text) {
  return FindIn<BuildProfile>(kProfileNames, text);
}

absl::StatusOr<CodegenBackend> ParseCodegenBackend(std::string_view text) {
  return FindIn<CodegenBackend>(kBackendNames, text);
}

absl::StatusOr<Scenario> ParseScenario(std::string_view text) {
  const std::string start = Lowercase(text.substr(0, kPatched.size() + 1));
  if (start == Cat(kPatched, ":") || start == Cat(kPatched, "-")) {
    std::string_view patch = text.substr(start.size());
    if (start.ends_with(':') && patch.starts_with(' ')) patch.remove_prefix(1);
    if (!patch.empty()) return Scenario{Scenario::Kind::kIncrPatched, std::string(patch)};
  }
  ASSIGN_OR_RETURN(const Scenario::Kind kind,
                   FindIn<Scenario::Kind>(kScenarioNames, text, ", 'incr-patched: NAME'"));
  return Scenario{.kind = kind};
}

}  // namespace perfkit
