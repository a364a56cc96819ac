#include "parsers/measureme/completeness.h"

#include <algorithm>

#include "base/status.h"
#include "parsers/measureme/records.h"

namespace perfkit::measureme {
namespace {

// The newest names are those of the last events and of the index, so only these are looked at.
absl::StatusOr<bool> NamesPointPastEnd(const File& file) {
  const uint64_t data_size = file.streams[kStringData].size();
  const auto is_past = [&](uint64_t id) {
    return id >= kFirstAddressId && id - kFirstAddressId >= data_size;
  };
  if (std::ranges::max(file.index.addresses()) >= data_size) return true;
  constexpr uint64_t kLastEvents = 64;
  RecordCursor records(file);
  for (uint64_t index = file.event_count - std::min(kLastEvents, file.event_count);
       index < file.event_count; ++index) {
    ASSIGN_OR_RETURN(const Record record, records.Read(index));
    if (is_past(record.kind_id) || is_past(record.event_id)) return true;
  }
  return false;
}

// As it exits, measureme writes the rest of the string data and then the rest of the index. Until
// then it writes a page only once that has between 128 and 256 KiB.
bool LacksEndOfIndex(const File& file) {
  constexpr uint64_t kLeastFullPage = uint64_t{128} << 10;
  const Stream& index = file.streams[kStringIndex];
  const Stream& data = file.streams[kStringData];
  const uint64_t last_page = index.last_page_size();
  return last_page >= kLeastFullPage && last_page <= 2 * kLeastFullPage &&
         index.FileOffsetOf(index.size() - 1) < data.FileOffsetOf(data.size() - 1);
}

}  // namespace

absl::Status CheckComplete(const File& file) {
  ASSIGN_OR_RETURN(const bool points_past_end, NamesPointPastEnd(file));
  if (!points_past_end && !LacksEndOfIndex(file)) return absl::OkStatus();
  return InFile(file.name(), DataLoss("the profile is cut off, since ",
                                      points_past_end ? "names point past its end"
                                                      : "its index of names lacks the last page",
                                      ": the compiler was killed, or is still running"));
}

}  // namespace perfkit::measureme
