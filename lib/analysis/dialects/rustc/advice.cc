// What Rust's users can do about a slow build.

#include <array>

#include "analysis/dialects/rustc/dialect.h"

namespace perfkit::rustc {
namespace {

constexpr auto kNotWork = std::to_array<std::string_view>(
    {"LLVM_passes", "codegen_crate", "finish_ongoing_codegen", "self_profile_alloc_query_strings"});

bool IsLlvm(const SummaryRow& row) {
  const bool is_pass = row.invocation_count > 0 && row.number_of_cache_misses == 0;
  return is_pass || row.label.starts_with("LLVM_") || row.label == "codegen_module";
}

bool IsTraitSolving(const SummaryRow& row) {
  return row.label == "evaluate_obligation" || row.label.starts_with("type_op_") ||
         row.label.starts_with("normalize_");
}

constexpr auto kStages = std::to_array<Advice::Stage>({
    {"Linking", [](const SummaryRow& row) { return row.label == "run_linker"; }, 5,
     "Try a faster linker such as lld or mold, less debug information, or fewer test binaries."},
    {"Code generation", IsLlvm, 25,
     "Give LLVM less code: fewer instances of generics, less #[inline], a lower opt-level or less "
     "debug information. `cargo check` skips it."},
    {"Macro expansion", [](const SummaryRow& row) { return row.label.starts_with("expand_"); }, 8,
     "Look for derives and macros that write much code, and optimize procedural macros with "
     "[profile.dev.build-override]."},
    {"Trait solving", IsTraitSolving, 8,
     "Box deeply nested iterator, future or builder types, and cut long chains of bounds."},
    {"Constant evaluation", [](const SummaryRow& row) { return row.label.starts_with("eval_"); }, 8,
     "Compute large tables in a build script or at run time."},
});

const char* ForItem(const SummaryRow& row) {
  const std::string phase = row.phases.empty() ? "" : row.phases.front().name;
  if (phase == "LLVM") return "Split it, and move what rarely runs behind #[inline(never)].";
  if (phase.starts_with("typeck"))
    return "Split it, and spell out types that must now be inferred.";
  if (phase.starts_with("eval_")) return "Compute it in a build script or at run time.";
  return "Split it, or load a large table with include_bytes!: several checks grow faster than a "
         "body's size.";
}

const char* ForGeneric(const SummaryRow& row) {
  if (row.label.find("ptr::drop_") != std::string::npos) {
    return "There is one copy for each type that is dropped; boxed trait objects make fewer types.";
  }
  return "Move what does not depend on the type into a plain function, or take `dyn Trait`.";
}

}  // namespace

constexpr Advice kAdvice = {
    .not_work = kNotWork,
    .stages = kStages,
    .for_crate =
        "If it is a dependency, turn off the features that you do not use. If it is "
        "yours, split it, so that the parts compile side by side.",
    .for_bottleneck = "Split it, or let fewer crates depend on it.",
    .for_several_versions = "`cargo tree --duplicates` shows who needs which.",
    .for_module = "Search the items for it. Many small ones usually come from a macro or a derive.",
    .for_item = ForItem,
    .for_generic = ForGeneric,
};

}  // namespace perfkit::rustc
