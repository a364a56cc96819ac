#include "analysis/summary/sections.h"

namespace perfkit {
namespace {

// When the first timed event in the order of the file starts.
absl::StatusOr<uint64_t> FirstStart(const events::Store& store) {
  events::RecordCursor records(store);
  for (uint64_t index = 0; index < store.event_count; ++index) {
    ASSIGN_OR_RETURN(const events::Record record, records.Read(index));
    if (!record.is_integer() && record.first <= record.second) return record.first;
  }
  return 0;
}

}  // namespace

// The linker is `link_crate` and not `link`, which overlaps code generation.
SectionFinder::SectionFinder(events::Labels& labels)
    : landmarks_{{{.label = labels.NumberOf("codegen_crate")},
                  {.label = labels.NumberOf("finish_ongoing_codegen")},
                  {.label = labels.NumberOf("link_crate")}}} {}

absl::StatusOr<std::vector<Section>> SectionFinder::Finish(const events::Store& store) const {
  const auto& codegen = landmarks_[0].interval;
  const auto& codegen_finish = landmarks_[1].interval;
  const auto& link = landmarks_[2].interval;

  std::vector<Section> sections;
  const auto add = [&](const char* name, uint64_t start, uint64_t end) {
    if (start <= end) sections.push_back({.name = name, .value = end - start});
  };
  if (codegen || link) {
    ASSIGN_OR_RETURN(const uint64_t first_start, FirstStart(store));
    add("Frontend", first_start, codegen ? codegen->start : link->start);
  }
  if (codegen && codegen_finish) add("Backend", codegen->start, codegen_finish->end);
  if (link) add(kLinkerSection, link->start, link->end);
  return sections;
}

}  // namespace perfkit
