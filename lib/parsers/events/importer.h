// Fills an event store in memory, for a format whose layout is not the store's.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "parsers/events/store.h"

namespace perfkit::events {

// All texts must be valid UTF-8.
class Importer {
 public:
  // Room that is never filled costs nothing, whereas growing touches every page twice.
  void ReserveText(size_t bytes) { strings_.reserve(bytes); }

  // The id of a kind, or of an event without arguments.
  uint64_t Label(std::string_view text);

  // The id of an event with arguments. An empty `second` is left out.
  uint64_t WithArguments(uint64_t label, std::string_view first, std::string_view second);

  // Children come before their parent. Times are below kIntegerMarker.
  void AddInterval(uint64_t kind, uint64_t event, uint32_t thread, uint64_t start, uint64_t end);

  std::shared_ptr<Store> Finish(const std::string& name) &&;

 private:
  void AppendText(std::string_view text);

  std::string records_ = std::string(kHeaderBytes, '\0');
  std::string strings_ = std::string(kHeaderBytes, '\0');
  absl::flat_hash_map<std::string, uint64_t> labels_;
};

}  // namespace perfkit::events
