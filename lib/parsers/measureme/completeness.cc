#include "parsers/measureme/completeness.h"

#include <algorithm>

#include "base/status.h"
#include "parsers/events/records.h"

namespace perfkit::measureme {
namespace {

// As it exits, measureme writes the rest of the string data and then the rest of the index. Until
// then it writes a page only once that has between 128 and 256 KiB.
bool LacksEndOfIndex(const Store& file) {
  constexpr uint64_t kLeastFullPage = uint64_t{128} << 10;
  const Stream& index = file.streams[kStringIndex];
  const Stream& data = file.streams[kStringData];
  const uint64_t last_page = index.last_page_size();
  return last_page >= kLeastFullPage && last_page <= 2 * kLeastFullPage &&
         index.FileOffsetOf(index.size() - 1) < data.FileOffsetOf(data.size() - 1);
}

}  // namespace

absl::Status CheckIndexIsWhole(const Store& file) {
  const bool points_past_end =
      std::ranges::max(file.index.addresses()) >= file.streams[kStringData].size();
  if (!points_past_end && !LacksEndOfIndex(file)) return absl::OkStatus();
  return InFile(file.name(), DataLoss("the profile is cut off, since ",
                                      points_past_end ? "names point past its end"
                                                      : "its index of names lacks the last page",
                                      ": the compiler was killed, or is still running"));
}

absl::StatusOr<bool> LastEventsLackNames(const Store& file) {
  constexpr uint64_t kLastEvents = 64;
  const uint64_t first_id_past_end = kFirstAddressId + file.streams[kStringData].size();
  RecordCursor records(file);
  for (uint64_t index = file.event_count - std::min(kLastEvents, file.event_count);
       index < file.event_count; ++index) {
    ASSIGN_OR_RETURN(const Record record, records.Read(index));
    if (std::max(record.kind_id, record.event_id) >= first_id_past_end) return true;
  }
  return false;
}

}  // namespace perfkit::measureme
