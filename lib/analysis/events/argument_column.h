// The dictionaries of the event table's column `arguments`.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/text/string_pool.h"
#include "parsers/events/labels.h"

namespace perfkit {

// Expanded texts are remembered up to a bound, since the same query comes up in batch after batch.
// If all of them were foreseen and fit, the batches share one dictionary. Otherwise each gets one
// of just the texts that it uses.
class ArgumentColumn {
 public:
  // `store` must outlive this.
  explicit ArgumentColumn(const events::Store& store,
                          size_t most_remembered_bytes = size_t{64} << 20);

  // Call for every event before the first batch, or for none.
  void Foresee(uint64_t event_id) {
    if (!is_full()) TextOf(event_id);
    is_shared_ = !is_full();
  }

  // Of the event's arguments, joined by ", ", in the current batch's dictionary.
  uint32_t IndexOf(uint64_t event_id) {
    const uint32_t text = TextOf(event_id);
    if (is_shared_) return text - 1;
    uint32_t& index = index_of_text_[text];
    if (index == kNone) {
      used_texts_.push_back(text);
      index = static_cast<uint32_t>(used_texts_.size());
    }
    return index - 1;
  }

  // Ends the batch.
  std::shared_ptr<const std::vector<std::string>> TakeDictionary();

  const absl::Status& status() const { return strings_.status(); }

 private:
  static constexpr uint32_t kNone = 0;  // Texts and indexes are kept as their number plus 1.

  bool is_full() const {
    const size_t id_bytes = text_of_other_id_.capacity() * sizeof(*text_of_other_id_.begin());
    return remembered_bytes_ + id_bytes > most_remembered_bytes_;
  }

  uint32_t TextOf(uint64_t event_id) {
    uint32_t& text = event_id < dense_slots_.size() ? text_of_slot_[dense_slots_[event_id]]
                                                    : text_of_other_id_[event_id];
    if (text == kNone) text = Expand(event_id);
    return text;
  }

  uint32_t Expand(uint64_t event_id);

  events::StringReader strings_;
  std::span<const uint32_t> dense_slots_;
  std::vector<uint32_t> text_of_slot_;
  absl::flat_hash_map<uint64_t, uint32_t> text_of_other_id_;
  StringPool texts_;
  size_t most_remembered_bytes_;
  size_t remembered_bytes_ = 0;
  std::string joined_;
  std::vector<uint32_t> index_of_text_ = {kNone};
  std::vector<uint32_t> used_texts_;
  bool is_shared_ = false;
  std::shared_ptr<const std::vector<std::string>> shared_;
};

}  // namespace perfkit
