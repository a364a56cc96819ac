#include "parsers/callgrind/profile_builder.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::callgrind {
namespace {

template <typename Change>
void ForEachCosts(CostPart& part, const Change& change) {
  change(part.totals);
  for (CostPart::Function& function : part.functions) {
    change(function.self);
    change(function.inclusive);
  }
  for (CostPart::Call& call : part.calls) change(call.inclusive);
}

}  // namespace

absl::StatusOr<uint32_t> ProfileBuilder::Function(uint32_t object, uint32_t file, uint32_t name) {
  const auto next = static_cast<uint32_t>(functions_.size());
  if (name >= first_by_name_.size()) first_by_name_.resize(name + 1);
  Home& first = first_by_name_[name];
  if (first.object == object && first.file == file) return first.function;
  if (first.function == kNone) {
    first = {.object = object, .file = file, .function = next};
  } else if (const auto [entry, is_new] = namesakes_.try_emplace({object, file, name}, next);
             !is_new) {
    return entry->second;
  }
  functions_.push_back({object, file, name});
  name_bytes_ += names_[object].size() + names_[file].size() + names_[name].size();
  if (name_bytes_ > name_budget_) {
    return OverLimit("the size of all functions' names", "label_bytes", name_budget_);
  }
  return next;
}

absl::Status ProfileBuilder::AddPart(CostPart part, const std::vector<std::string>& events) {
  std::vector<std::string>& known = profile_.events;
  std::vector<size_t> columns;
  for (const std::string& event : events) {
    columns.push_back(std::ranges::find(known, event) - known.begin());
    if (columns.back() < known.size()) continue;
    if (known.size() == kMostEvents) return DataLoss("there are over ", kMostEvents, " events");
    known.push_back(event);
  }
  if (events != known) {
    ForEachCosts(part, [&](Costs& costs) {
      const Costs given = std::exchange(costs, Costs(known.size()));
      for (size_t i = 0; i < given.size(); ++i) costs[columns[i]] = given[i];
    });
  }
  profile_.parts.push_back(std::move(part));
  event_counts_.push_back(events.size());
  return absl::OkStatus();
}

void ProfileBuilder::DropPartsFrom(size_t index) {
  profile_.parts.resize(index);
  event_counts_.resize(index);
  if (index == 0) profile_.events.clear();
}

absl::StatusOr<CostProfile> ProfileBuilder::Finish() && {
  profile_.functions.reserve(functions_.size());
  for (const auto& [object, file, name] : functions_) {
    profile_.functions.push_back({names_[object], names_[file], names_[name]});
  }
  const size_t width = profile_.events.size();
  profile_.totals.resize(width);
  for (CostPart& part : profile_.parts) {
    if (part.totals.size() < width) ForEachCosts(part, [&](Costs& costs) { costs.resize(width); });
    for (size_t i = 0; i < width; ++i) {
      if (__builtin_add_overflow(profile_.totals[i], part.totals[i], &profile_.totals[i])) {
        return InFile(part.source,
                      DataLoss("the total of ", profile_.events[i], " passes 64 bits"));
      }
    }
  }
  const auto fewest = std::ranges::min_element(event_counts_);
  if (fewest != event_counts_.end() && *fewest < width) {
    profile_.diagnostics.push_back(
        Diagnose("mixed_events", profile_.parts[fewest - event_counts_.begin()].source,
                 " lacks some of the events of the other inputs; they count as 0"));
  }
  return std::move(profile_);
}

}  // namespace perfkit::callgrind
