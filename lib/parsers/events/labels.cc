#include "parsers/events/labels.h"

#include <algorithm>

#include "base/saturating.h"
#include "base/status.h"

namespace perfkit::events {

Labels::Labels(const Store& store)
    : store_(&store), strings_(store, StringReader::kSequentialCache) {
  pool_.Intern(kUnknownText);
  pool_.Intern(kInvalidText);

  // Slots follow the order of the string data, and events do not. Resolving them all now reads
  // that data once from front to back.
  name_of_slot_.reserve(store.index.addresses().size());
  for (const uint64_t address : store.index.addresses()) {
    name_of_slot_.push_back(ResolveAddress(address));
  }
  name_of_dense_id_.resize(store.index.dense_slots().size());
  std::ranges::transform(store.index.dense_slots(), name_of_dense_id_.begin(),
                         [&](uint32_t slot) { return name_of_slot_[slot]; });
}

EventName Labels::Resolve(uint64_t id) {
  if (id >= kFirstAddressId) return ResolveAddress(id - kFirstAddressId);
  return id == kInvalidId ? EventName() : name_of_slot_[store_->index.SlotOf(id)];
}

EventName Labels::ResolveAddress(uint64_t address) {
  const std::optional<uint64_t> shared = strings_.SharedLabelAt(address);
  if (!shared) return Expand(SaturatingAdd(kFirstAddressId, address));
  // rustc writes all the event ids of one query in a row.
  if (last_shared_.id != *shared) last_shared_ = {.id = *shared, .name = Expand(*shared)};
  return {last_shared_.name.label(), /*has_arguments=*/true};
}

EventName Labels::Expand(uint64_t id) {
  if (const auto known = expanded_.find(id); known != expanded_.end()) return known->second;
  if (!status_.ok()) return {};

  std::string_view text = strings_.LabelAndSeparator(id);
  expanded_bytes_ += strings_.last_cost();
  if (const uint64_t limit = store_->limits.label_bytes; expanded_bytes_ > limit) {
    status_ = InFile(store_->name(), OverLimit("the size of all labels", "label_bytes", limit));
    return {};
  }
  const bool has_arguments = text.ends_with(kArgumentSeparator);
  if (has_arguments) text.remove_suffix(1);
  return expanded_[id] = EventName(pool_.Intern(text), has_arguments);
}

}  // namespace perfkit::events
