#include "analysis/dialects/dialect.h"

#include <algorithm>
#include <array>

#include "analysis/dialects/rustc/dialect.h"

namespace perfkit {
namespace {

constexpr std::array kDialects = {&rustc::kDialect};

bool AnyDialectLists(std::span<const std::string_view> Dialect::* list, std::string_view label) {
  return std::ranges::any_of(
      kDialects, [&](const Dialect* each) { return std::ranges::count(each->*list, label) > 0; });
}

}  // namespace

const Dialect& DialectOf(const Profile& profile) {
  const auto* found = std::ranges::find(kDialects, profile.store().compiler, &Dialect::compiler);
  return *kDialects.at(found - kDialects.begin());
}

// Summaries do not name their compiler, since only rustc's exist.
const Dialect& DialectOf(const Summary& /*summary*/) { return rustc::kDialect; }

Crate CrateOf(const Profile& profile) {
  return DialectOf(profile).crates->identify(profile.name(), profile.metadata()).crate;
}

bool IsCountedInBytes(std::string_view artifact) {
  return !AnyDialectLists(&Dialect::counted_artifacts, artifact);
}

bool IsSizeOfCode(std::string_view artifact) {
  return AnyDialectLists(&Dialect::sizes_of_code, artifact);
}

}  // namespace perfkit
