#include "analysis/summary/item_arguments.h"

#include <utility>

#include "absl/hash/hash.h"
#include "base/text/text.h"

namespace perfkit {
namespace {

// A path refers to its parent's, which may lie far back.
constexpr size_t kCacheBytes = size_t{4} << 20;

size_t HashOf(std::string_view text) { return absl::Hash<absl::string_view>()(ToAbsl(text)); }

}  // namespace

ItemArguments::ItemArguments(const events::Store& store, const ItemRules& rules,
                             events::Labels& labels, std::string own_crate)
    : rules_(&rules),
      own_crate_(std::move(own_crate)),
      collects_callees_(labels.NumberOf(rules.labels.collects_callees)),
      resolves_call_(labels.NumberOf(rules.labels.resolves_call)),
      checks_trait_(labels.NumberOf(rules.labels.checks_trait)),
      strings_(store, kCacheBytes) {
  std::vector<Argument> by_slot(store.index.addresses().size());
  for (uint32_t slot = 0; slot < by_slot.size() && status().ok(); ++slot) {
    if (const events::EventName name = labels.OfSlot(slot); name.has_arguments())
      by_slot[slot] =
          Read(events::kFirstAddressId + store.index.addresses()[slot], name.label(), false);
  }
  in_events_ = {};  // Few other events have arguments.
  by_id_.reserve(store.index.dense_slots().size());
  for (const uint32_t slot : store.index.dense_slots()) by_id_.push_back(by_slot[slot]);
}

ItemArguments::Argument ItemArguments::Read(uint64_t event_id, uint32_t label, bool is_pass) {
  const std::optional<uint64_t> shared = strings_.SharedFirstArgumentOf(event_id);
  if (!shared) {
    const auto all = strings_.Arguments(event_id);
    return all.empty() ? Argument() : Argument{MentionIn(all[0], is_pass), DetailIn(all[0], label)};
  }
  auto& by_id = (is_pass ? in_passes_ : in_events_).by_id;
  const bool has_detail =
      label == collects_callees_ || label == resolves_call_ || label == checks_trait_;
  if (const auto known = by_id.find(*shared); known != by_id.end() && !has_detail)
    return {known->second};
  const std::string_view text = strings_.SharedArgument(*shared);
  const Argument argument{MentionIn(text, is_pass), DetailIn(text, label)};
  // Any other argument is written anew for each event.
  if (is_pass || strings_.last_had_references()) by_id[*shared] = argument.mention;
  return argument;
}

uint32_t ItemArguments::MentionIn(std::string_view text, bool is_pass) {
  auto& by_text = (is_pass ? in_passes_ : in_events_).by_text;
  const size_t hash = HashOf(text);
  if (const auto known = by_text.find(hash); known != by_text.end()) return known->second;
  const auto found =
      is_pass ? rules_->mention_in_pass(text) : rules_->mention_in_event(text, own_crate_);
  if (!found) return kNone;
  mentions_.push_back({items_.Intern(found->item), found->is_whole, !found->instance.empty(),
                       HashOf(found->instance)});
  return by_text[hash] = static_cast<uint32_t>(mentions_.size() - 1);
}

uint32_t ItemArguments::DetailIn(std::string_view text, uint32_t label) {
  if (label == checks_trait_) return traits_.Intern(text);
  if (label != collects_callees_ && label != resolves_call_) return kNone;
  const std::optional<FunctionUse> found = rules_->function_in(text);
  if (!found) return kNone;
  uses_.push_back({.exact = (HashOf(found->definition) * 31) + HashOf(found->arguments),
                   .method = HashOf(found->method),
                   .body = HashOf(found->body),
                   .is_generic = found->is_generic,
                   .is_compiled = found->is_compiled});
  return static_cast<uint32_t>(uses_.size() - 1);
}

}  // namespace perfkit
