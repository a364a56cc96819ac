#include "parsers/profraw/raw_profile.h"

#include "base/status.h"
#include "parsers/profraw/profile_header.h"

namespace perfkit::profraw {
namespace {

constexpr RecordFormat kRecord8{
    .size = 48, .address_at = 24, .counter_count_at = 40, .value_kinds = 2};
constexpr RecordFormat kRecord10{
    .size = 64, .address_at = 32, .counter_count_at = 48, .value_kinds = 3};
constexpr RecordFormat kRecord11{
    .size = 72, .address_at = 40, .counter_count_at = 56, .value_kinds = 3};

constexpr uint64_t kFlagsOfPlainSums = kLoopEntries | kIrLevel | kContextSensitive | kEntryBlock;

// Takes pieces off the front. Asking for too much gives nothing, and is remembered.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view Take(uint64_t count, uint64_t unit_bytes = 1) {
    if (count > rest_.size() / unit_bytes) {
      is_short_ = true;
      return {};
    }
    const std::string_view piece = rest_.substr(0, count * unit_bytes);
    rest_.remove_prefix(piece.size());
    return piece;
  }

  uint64_t TakeWord() {
    const std::string_view piece = Take(8);
    return piece.empty() ? 0 : Word(piece.data());
  }

  std::string_view rest() const { return rest_; }
  bool is_short() const { return is_short_; }

 private:
  std::string_view rest_;
  bool is_short_ = false;
};

}  // namespace

absl::StatusOr<std::optional<RawProfile>> ParseRawProfile(std::string_view bytes) {
  Cursor in(bytes);
  RawProfile profile;
  const uint64_t magic = in.TakeWord();
  profile.version_word = in.TakeWord();
  if (in.is_short()) return DataLoss("the profile is cut off in its header");
  const uint64_t version = profile.version_word & ~kFlagsOfPlainSums;
  if (magic != kRawMagic || (version != 8 && version != 10 && version != 11)) return std::nullopt;

  profile.format = version == 8 ? kRecord8 : kRecord10;
  if (version == 11) profile.format = kRecord11;
  const auto take_since = [&](uint64_t first) { return version >= first ? in.TakeWord() : 0; };
  const uint64_t id_bytes = in.TakeWord();
  const uint64_t record_count = in.TakeWord();
  const uint64_t padding_before_counters = in.TakeWord();
  const uint64_t counter_count = in.TakeWord();
  const uint64_t padding_after_counters = in.TakeWord();
  const uint64_t bitmap_bytes = take_since(10);
  const uint64_t padding_after_bitmap = take_since(10);
  const uint64_t uniform_counter_count = take_since(11);  // Of a GPU's.
  const uint64_t padding_after_uniform_counters = take_since(11);
  take_since(11);  // Their delta.
  const uint64_t name_bytes = in.TakeWord();
  profile.counters_delta = in.TakeWord();
  take_since(10);  // The bitmap's delta.
  profile.names_address = in.TakeWord();
  const uint64_t vtable_count = take_since(10);
  const uint64_t vtable_name_bytes = take_since(10);
  const uint64_t last_value_kind = in.TakeWord();
  if (in.is_short()) return DataLoss("the profile is cut off in its header");
  if (record_count == 0 || bitmap_bytes != 0 || vtable_count != 0 || vtable_name_bytes != 0 ||
      uniform_counter_count != 0 || last_value_kind != profile.format.value_kinds - 1) {
    return std::nullopt;
  }

  profile.binary_ids = in.Take(id_bytes);
  profile.records = in.Take(record_count, profile.format.size);
  in.Take(padding_before_counters);
  profile.counters = in.Take(counter_count, 8);
  in.Take(padding_after_counters);
  in.Take(padding_after_bitmap);
  in.Take(padding_after_uniform_counters);
  profile.names = in.Take(name_bytes);
  in.Take(PaddedTo8(profile.names.size()) - profile.names.size());
  if (in.is_short()) return DataLoss("the profile is cut off: it is shorter than its header says");
  profile.rest = in.rest();
  profile.fixed_part = bytes.substr(0, bytes.size() - profile.rest.size());
  if (profile.fixed_part.size() % 8 != 0) return DataLoss("the profile's sections are misaligned");
  return profile;
}

}  // namespace perfkit::profraw
