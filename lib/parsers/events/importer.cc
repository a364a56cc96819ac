#include "parsers/events/importer.h"

#include <algorithm>
#include <utility>

#include "base/text/text.h"
#include "parsers/events/records.h"

namespace perfkit::events {

uint64_t Importer::Label(std::string_view text) {
  const auto [known, is_new] = labels_.try_emplace(ToAbsl(text), kFirstAddressId + strings_.size());
  if (is_new) {
    AppendText(text);
    strings_ += kTerminator;
  }
  return known->second;
}

uint64_t Importer::WithArguments(uint64_t label, std::string_view first, std::string_view second) {
  const uint64_t id = kFirstAddressId + strings_.size();
  strings_ += kReference;
  AppendLittleEndian(strings_, label);
  strings_ += kArgumentSeparator;
  AppendText(first);
  if (!second.empty()) {
    strings_ += kArgumentSeparator;
    AppendText(second);
  }
  strings_ += kTerminator;
  return id;
}

void Importer::AddInterval(uint64_t kind, uint64_t event, uint32_t thread, uint64_t start,
                           uint64_t end) {
  AppendRecord(records_, {0, kind, event, thread, start, end});
}

std::shared_ptr<Store> Importer::Finish(const std::string& name) && {
  const size_t record_bytes = records_.size();
  const size_t string_bytes = strings_.size();
  auto store = std::make_shared<Store>(OwnBytes(std::move(records_), name),
                                       OwnBytes(std::move(strings_), name));
  store->streams[kEvents].AddPage(0, record_bytes);
  store->streams[kStringData].AddPage(0, string_bytes);
  store->event_count = (record_bytes - kHeaderBytes) / store->layout.record_bytes();
  return store;
}

void Importer::AppendText(std::string_view text) {
  strings_ += text;
  if (text.find(kArgumentSeparator) == std::string_view::npos) return;
  std::ranges::replace(std::span(strings_).last(text.size()), kArgumentSeparator, ' ');
}

}  // namespace perfkit::events
