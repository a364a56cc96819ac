#include "analysis/dialects/dialect.h"

#include <algorithm>
#include <array>

#include "analysis/dialects/clang/dialect.h"
#include "analysis/dialects/rustc/dialect.h"
#include "model/diagnostic_codes.h"
#include "parsers/events/records.h"
#include "parsers/events/store.h"

namespace perfkit {
namespace {

constexpr std::array kDialects = {&rustc::kDialect, &clang::kDialect};

bool AnyDialectLists(std::span<const std::string_view> Dialect::* list, std::string_view label) {
  return std::ranges::any_of(
      kDialects, [&](const Dialect* each) { return std::ranges::count(each->*list, label) > 0; });
}

}  // namespace

bool Dialect::Has(Grouping grouping) const {
  return grouping == Grouping::kLabel || grouping == Grouping::kCrate ||
         grouping == Grouping::kThread || std::ranges::count(groupings, grouping) > 0;
}

bool Dialect::IsWaiting(std::string_view label) const {
  return std::ranges::count(waiting_labels, label) > 0;
}

const Dialect& DialectOf(std::string_view compiler) {
  const auto* found = std::ranges::find(kDialects, compiler, &Dialect::compiler);
  return found == kDialects.end() ? rustc::kDialect : **found;
}

const Dialect& DialectOf(const Profile& profile) { return DialectOf(profile.store().compiler); }

const Dialect& DialectOf(const Summary& summary) { return DialectOf(summary.compiler); }

const Dialect& DialectOf(const RecordedBuild& build) {
  return build.is_cargos() ? rustc::kDialect : clang::kDialect;
}

void ExcuseUnknownLabels(const Profile& profile, events::Labels& labels, Timeline& timeline) {
  constexpr uint64_t kLastEvents = 256;  // Only cleaning up follows the linker.
  if (timeline.unknown.unknown_self == 0) return;
  const uint32_t linker = labels.NumberOf(DialectOf(profile).landmarks.linker);
  events::RecordCursor records(profile.store());
  const uint64_t count = profile.event_count();
  for (uint64_t index = count - std::min(count, kLastEvents); index < count; ++index) {
    const absl::StatusOr<events::Record> record = records.Read(index);
    if (!record.ok() || labels.Of(record->event_id).label() != linker) continue;
    timeline.unknown.unknown_self = 0;
    EraseDiagnostics(timeline.diagnostics, "unknown_labels");
  }
}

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
