// The event stream as fixed-size records, decoded straight from the blocks that are read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/io/buffer.h"
#include "base/status.h"
#include "base/threads/read_ahead.h"
#include "parsers/events/store.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/event.h"
#include "perfkit/parsers/event_reader.h"

namespace perfkit::events {

struct Record {
  uint64_t index = 0;  // In the order of the file.
  uint64_t kind_id = 0;
  uint64_t event_id = 0;
  uint32_t thread = 0;
  uint64_t first = 0;   // The start, the instant or the integer.
  uint64_t second = 0;  // The end, or a marker.

  bool is_interval() const { return second < kIntegerMarker; }
  bool is_instant() const { return second == kInstantMarker; }
  bool is_integer() const { return second == kIntegerMarker; }

  EventPayload payload() const {
    if (is_interval()) return EventPayload::kInterval;
    return is_instant() ? EventPayload::kInstant : EventPayload::kInteger;
  }
};

inline Record DecodeRecord(Layout layout, const char* bytes, uint64_t index) {
  const char* tail = bytes + (2 * layout.id_bytes());
  const uint64_t high_halves = LoadLittleEndian<uint32_t>(tail + 12);
  return {.index = index,
          .kind_id = layout.LoadId(bytes),
          .event_id = layout.LoadId(bytes + layout.id_bytes()),
          .thread = LoadLittleEndian<uint32_t>(tail),
          .first = LoadLittleEndian<uint32_t>(tail + 4) | ((high_halves >> 16) << 32),
          .second = LoadLittleEndian<uint32_t>(tail + 8) | ((high_halves & 0xFFFF) << 32)};
}

// In the newest layout.
inline void AppendRecord(std::string& bytes, const Record& record) {
  bytes.resize(bytes.size() + Layout().record_bytes());
  char* const at = bytes.data() + bytes.size() - Layout().record_bytes();
  StoreLittleEndian(at, record.kind_id);
  StoreLittleEndian(at + 8, record.event_id);
  StoreLittleEndian(at + 16, record.thread);
  StoreLittleEndian(at + 20, static_cast<uint32_t>(record.first));
  StoreLittleEndian(at + 24, static_cast<uint32_t>(record.second));
  StoreLittleEndian(at + 28,
                    static_cast<uint32_t>(((record.first >> 32) << 16) | (record.second >> 32)));
}

// The version is a template argument so that the loop is compiled for one record size.
template <EventOrder kOrder, uint32_t kVersion, typename Visit>
void VisitBlock(std::string_view block, uint64_t first_index, Visit& visit) {
  constexpr Layout kLayout{kVersion};
  const size_t count = block.size() / kLayout.record_bytes();
  for (size_t step = 0; step < count; ++step) {
    const size_t i = kOrder == EventOrder::kForwards ? step : count - 1 - step;
    visit(DecodeRecord(kLayout, block.data() + (i * kLayout.record_bytes()), first_index + i));
  }
}

// Calls `visit(const Record&)` for each record. That returns nothing, to keep the loop tight: after
// each block, an error from `check()` ends the scan.
template <EventOrder kOrder, typename Visit, typename Check>
absl::Status ScanRecords(const Store& store, const Monitor& monitor, Visit visit, Check check) {
  const BlockScan scan{.task = "reading events",
                       .offset = kHeaderBytes,
                       .record_count = store.event_count,
                       .record_bytes = store.layout.record_bytes(),
                       .backwards = kOrder == EventOrder::kBackwards,
                       .threads = store.threads};
  const auto visit_block = [&](std::string_view block, uint64_t first_index) {
    if (store.layout.version == kNewestVersion) {
      VisitBlock<kOrder, kNewestVersion>(block, first_index, visit);
    } else {
      VisitBlock<kOrder, kOldestVersion>(block, first_index, visit);
    }
    return check();
  };
  return ScanBlocks(store.streams[kEvents], scan, monitor, visit_block);
}

// Reads records by index, a block at a time.
class RecordCursor {
 public:
  static constexpr uint64_t kRecordsPerBlock = 4096;

  // `store` must outlive this.
  explicit RecordCursor(const Store& store)
      : store_(&store), buffer_(kRecordsPerBlock * store.layout.record_bytes()) {}

  // `index` must be below the file's event count.
  absl::StatusOr<Record> Read(uint64_t index) {
    const size_t record_bytes = store_->layout.record_bytes();
    const size_t position = index % kRecordsPerBlock;
    if (const uint64_t first = index - position; first != first_in_block_) {
      first_in_block_ = UINT64_MAX;
      ASSIGN_OR_RETURN(block_, store_->streams[kEvents].Read(
                                   kHeaderBytes + (first * record_bytes),
                                   buffer_.UpTo((store_->event_count - first) * record_bytes)));
      first_in_block_ = first;
    }
    return DecodeRecord(store_->layout, block_.data() + (position * record_bytes), index);
  }

 private:
  const Store* store_;
  Buffer buffer_;
  uint64_t first_in_block_ = UINT64_MAX;
  std::string_view block_;
};

}  // namespace perfkit::events
