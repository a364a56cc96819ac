#include "analysis/events/argument_column.h"

#include <algorithm>

namespace perfkit {
namespace {

constexpr size_t kBytesAroundText = 64;

}  // namespace

ArgumentColumn::ArgumentColumn(const events::Store& store, size_t most_remembered_bytes)
    : strings_(store, events::StringReader::kRandomCache),
      dense_slots_(store.index.dense_slots()),
      text_of_slot_(store.index.addresses().size()),
      most_remembered_bytes_(most_remembered_bytes) {}

uint32_t ArgumentColumn::Expand(uint64_t event_id) {
  joined_.clear();
  for (const std::string_view argument : strings_.Arguments(event_id)) {
    joined_.append(joined_.empty() ? "" : ", ").append(argument);
  }
  const uint32_t text = texts_.Intern(joined_) + 1;
  if (text == index_of_text_.size()) {
    index_of_text_.push_back(kNone);
    remembered_bytes_ += joined_.size() + kBytesAroundText;
  }
  return text;
}

std::shared_ptr<const std::vector<std::string>> ArgumentColumn::TakeDictionary() {
  if (is_shared_) {
    // It grows again only if the file is changed under the reader.
    if (shared_ == nullptr || shared_->size() < texts_.size()) {
      shared_ = std::make_shared<std::vector<std::string>>(texts_.ToVector());
    }
    return shared_;
  }
  auto dictionary = std::make_shared<std::vector<std::string>>();
  dictionary->reserve(used_texts_.size());
  for (const uint32_t text : used_texts_) {
    dictionary->push_back(texts_[text - 1]);
    index_of_text_[text] = kNone;
  }
  used_texts_.clear();
  text_of_other_id_.clear();
  if (remembered_bytes_ > most_remembered_bytes_) {
    texts_ = StringPool();
    remembered_bytes_ = 0;
    index_of_text_.resize(1);
    std::ranges::fill(text_of_slot_, kNone);
  }
  return dictionary;
}

}  // namespace perfkit
