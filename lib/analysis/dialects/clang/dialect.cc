#include "analysis/dialects/clang/dialect.h"

#include <array>

#include "model/build_terms.h"
#include "model/compilers.h"

namespace perfkit::clang {
namespace {

constexpr std::array kGroupings = {Grouping::kItem,   Grouping::kModule,   Grouping::kGeneric,
                                   Grouping::kHeader, Grouping::kTemplate, Grouping::kFile};
constexpr auto kSections = std::to_array<Dialect::SectionLabel>({
    {kFrontendSection, "Frontend"},
    {kBackendSection, "Backend"},
    {kLinkerSection, "ExecuteLinker"},
});
constexpr auto kWaitingLabels = std::to_array<std::string_view>({"Run ThinLTO"});

}  // namespace

constexpr Dialect kDialect = {
    .compiler = kClang,
    .unit_name = "file",
    .groupings = kGroupings,
    .section_labels = kSections,
    .waiting_labels = kWaitingLabels,
    .crates = &kFiles,
    .subjects = &kSubjects,
    .advise = Advise,
};

}  // namespace perfkit::clang
