// What each event's first argument tells of items, as numbers.
//
// The compiler writes the arguments of its queries at its end, query by query, so a walk would meet
// them all over the file. They are read beforehand instead, in the order of the file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/dialects/item_rules.h"
#include "analysis/summary/instances.h"

namespace perfkit {

class ItemArguments {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Argument {
    uint32_t mention = kNone;
    // By the event's label, the number of a function's use or of a trait.
    uint32_t detail = kNone;
  };

  // An ItemMention without its texts.
  struct Mention {
    uint32_t item = 0;
    bool is_whole = true;
    bool is_instance = false;
    size_t instance_hash = 0;
  };

  // The first three must outlive it.
  ItemArguments(const events::Store& store, const ItemRules& rules, events::Labels& labels,
                std::string own_crate);

  Argument Of(uint64_t event_id, uint32_t label, bool is_pass) {
    return is_pass || event_id >= by_id_.size() ? Read(event_id, label, is_pass) : by_id_[event_id];
  }

  const Mention& mention(uint32_t number) const { return mentions_[number]; }
  const std::string& item(uint32_t number) const { return items_[number]; }
  const Instances::Use& use(uint32_t number) const { return uses_[number]; }
  const std::string& trait(uint32_t number) const { return traits_[number]; }
  const absl::Status& status() const { return strings_.status(); }

 private:
  // Of the mentions that were seen: by the id of the argument, and by the hash of its text.
  struct Known {
    absl::flat_hash_map<uint64_t, uint32_t> by_id;
    absl::flat_hash_map<size_t, uint32_t> by_text;
  };

  Argument Read(uint64_t event_id, uint32_t label, bool is_pass);
  uint32_t MentionIn(std::string_view text, bool is_pass);
  uint32_t DetailIn(std::string_view text, uint32_t label);

  const ItemRules* rules_;
  std::string own_crate_;
  uint32_t collects_callees_;
  uint32_t resolves_call_;
  uint32_t checks_trait_;
  events::StringReader strings_;
  Known in_events_;
  Known in_passes_;
  std::vector<Argument> by_id_;  // For the dense ones, which the queries have.
  std::vector<Mention> mentions_;
  std::vector<Instances::Use> uses_;
  StringPool items_;
  StringPool traits_;
};

}  // namespace perfkit
