#include "analysis/dialects/rustc/dialect.h"

#include <array>

#include "model/compilers.h"

namespace perfkit::rustc {
namespace {

constexpr std::array kGroupings = {Grouping::kItem, Grouping::kModule, Grouping::kMacro,
                                   Grouping::kGeneric};
constexpr auto kKinds = std::to_array<std::pair<std::string_view, EventKind>>({
    {"Query", EventKind::kQueryOrActivity},
    {"GenericActivity", EventKind::kQueryOrActivity},
    {"QueryBlocked", EventKind::kBlocked},
    {"IncrementalLoadResult", EventKind::kIncrementalLoad},
    {"IncrementalResultHashing", EventKind::kIncrementalHashing},
    {"QueryCacheHit", EventKind::kCacheHit},
    {"QueryCacheHitCount", EventKind::kCacheHitCount},
    {"ArtifactSize", EventKind::kArtifactSize},
});

// With one job token, what remains without these is within 2% of the measured CPU time.
constexpr auto kWaitingLabels =
    std::to_array<std::string_view>({"LLVM_passes", "LLVM_thinlto", "codegen_crate",
                                     "finish_ongoing_codegen", "join_worker_thread"});
constexpr auto kScheduleStages = std::to_array<std::string_view>(
    {"codegen_module", "codegen_module_optimize", "codegen_module_perform_lto"});
constexpr auto kCountedArtifacts =
    std::to_array<std::string_view>({"cgu_instructions", "codegen_unit_size_estimate"});
constexpr auto kSizesOfCode = std::to_array<std::string_view>(
    {"cgu_instructions", "codegen_unit_size_estimate", "linked_artifact", "object_file"});

}  // namespace

constexpr Dialect kDialect = {
    .compiler = kRustc,
    .unit_name = "crate",
    .groupings = kGroupings,
    .kinds = kKinds,
    // As in rustc-perf. The linker is not `link`, which overlaps code generation.
    .landmarks = {"codegen_crate", "finish_ongoing_codegen", "link_crate"},
    .time_per_event = 700,
    .waiting_labels = kWaitingLabels,
    .schedule_stages = kScheduleStages,
    .counted_artifacts = kCountedArtifacts,
    .sizes_of_code = kSizesOfCode,
    .crates = &kCrates,
    .items = &kItems,
    .advise = Advise,
};

}  // namespace perfkit::rustc
