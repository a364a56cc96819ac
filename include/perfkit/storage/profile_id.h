// Which run of which benchmark a profile belongs to, and where rustc-perf keeps it.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"

namespace perfkit {

// How the benchmark was built. rustc-perf calls this its "profile".
enum class BuildProfile : uint8_t { kCheck, kDebug, kOpt, kDoc, kDocJson, kClippy };

enum class CodegenBackend : uint8_t { kLlvm, kCranelift };

struct Scenario {
  enum class Kind : uint8_t { kFull, kIncrFull, kIncrUnchanged, kIncrPatched };

  Kind kind = Kind::kFull;
  std::string patch;  // For kIncrPatched only, such as "add fn".

  auto operator<=>(const Scenario&) const = default;
};

// self-profile/ARTIFACT/BENCHMARK/PROFILE/SCENARIO/self-profile-COLLECTION.mm_profdata.sz
struct LegacyLayout {
  // Nothing means the highest one that is listed. Storing needs one.
  std::optional<uint64_t> collection;

  auto operator<=>(const LegacyLayout&) const = default;
};

// self-profile/ARTIFACT/BENCHMARK/TARGET/BACKEND/PROFILE/SCENARIO/frontend_threads_N/
// self-profile.mm_profdata.sz
struct TargetLayout {
  std::string target;  // A triple.
  CodegenBackend backend = CodegenBackend::kLlvm;
  // Nothing means the older key without that folder, to which a read also falls back.
  std::optional<uint32_t> frontend_threads;

  auto operator<=>(const TargetLayout&) const = default;
};

struct ProfileId {
  std::string artifact;  // A number in the legacy layout, and a commit or tag in the current one.
  std::string benchmark;
  BuildProfile profile = BuildProfile::kCheck;
  Scenario scenario;
  std::variant<LegacyLayout, TargetLayout> layout;

  auto operator<=>(const ProfileId&) const = default;
};

// As rustc-perf shows them: "doc-json", "cranelift", "incr-patched: add fn".
std::string NameOf(BuildProfile profile);
std::string NameOf(CodegenBackend backend);
std::string NameOf(const Scenario& scenario);

// These read the above in any letter case, but for a patch's name. A scenario may also be spelled
// as in a key: "incr-patched-add fn".
absl::StatusOr<BuildProfile> ParseBuildProfile(std::string_view text);
absl::StatusOr<CodegenBackend> ParseCodegenBackend(std::string_view text);
absl::StatusOr<Scenario> ParseScenario(std::string_view text);

// kInvalidArgument for a legacy id without a collection, and for a part that is empty or would
// reach another folder.
absl::StatusOr<std::string> KeyOf(const ProfileId& id);

// The reverse. Nothing for a key of neither layout.
std::optional<ProfileId> ParseProfileKey(std::string_view key);

}  // namespace perfkit
