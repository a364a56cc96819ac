#include "analysis/summary/sections.h"

#include "model/build_terms.h"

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

uint32_t NumberIfAny(events::Labels& labels, std::string_view label) {
  return label.empty() ? UINT32_MAX : labels.NumberOf(label);
}

}  // namespace

SectionFinder::SectionFinder(const Dialect::Landmarks& landmarks, events::Labels& labels)
    : landmarks_{{{.label = NumberIfAny(labels, landmarks.backend_start)},
                  {.label = NumberIfAny(labels, landmarks.backend_end)},
                  {.label = NumberIfAny(labels, landmarks.linker)}}} {}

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
    add(kFrontendSection, first_start, codegen ? codegen->start : link->start);
  }
  if (codegen && codegen_finish) add(kBackendSection, codegen->start, codegen_finish->end);
  if (link) add(kLinkerSection, link->start, link->end);
  return sections;
}

}  // namespace perfkit
