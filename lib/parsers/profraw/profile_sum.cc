#include "parsers/profraw/profile_sum.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/io/buffer.h"
#include "base/saturating.h"
#include "base/status.h"

// A block of values is a u32 size and a u32 count of ranges. A range is a u32 kind, a u32 count of
// sites, one u8 length per site, padding to 8, and then every site's (u64 value, u64 count) pairs.

namespace perfkit::profraw {
namespace {

constexpr uint64_t kLargestCounter = uint64_t{1} << 56;
constexpr uint32_t kCallTargets = 0;
constexpr uint32_t kVtables = 2;
constexpr uint64_t kUnknownTarget = 0;
constexpr size_t kMostValuesPerSite = 255;
constexpr size_t kPairBytes = 16;
constexpr size_t kCounterPointerAt = 16;

uint32_t HalfWord(const char* bytes) { return LoadLittleEndian<uint32_t>(bytes); }

// An OR of them all, which vectorizes where a maximum would not. It is exact past the limit.
uint64_t CounterBound(std::string_view counters) {
  uint64_t bits = 0;
  for (size_t at = 0; at < counters.size(); at += 8) bits |= Word(counters.data() + at);
  if (bits <= kLargestCounter) return bits;
  uint64_t largest = 0;
  for (size_t at = 0; at < counters.size(); at += 8) {
    largest = std::max(largest, Word(counters.data() + at));
  }
  return largest;
}

uint64_t ModelAddress(const ProfileSum::Run& run, uint64_t address) {
  if (!run.strays.empty()) {
    if (const auto stray = run.strays.find(address); stray != run.strays.end())
      return stray->second;
  }
  return address - run.shift;
}

}  // namespace

ProfileSum::ProfileSum(const RawProfile& model)
    : model_bytes_(model.fixed_part),
      model_(**ParseRawProfile(model_bytes_)),
      counters_(model.counters.size() / 8) {}

absl::StatusOr<std::unique_ptr<ProfileSum>> ProfileSum::Create(const RawProfile& model) {
  std::unique_ptr<ProfileSum> sum(new ProfileSum(model));
  ASSIGN_OR_RETURN(const bool is_understood, sum->IndexRecords());
  if (!is_understood) return nullptr;
  size_t site_count = 0;
  for (const Block& block : sum->blocks_) {
    site_count += block.ranges[0].count + block.ranges[1].count;
  }
  // Each site takes a byte at least, so a small file cannot ask for much memory.
  if (site_count > model.rest.size()) return DataLoss("the profile is cut off in its values");
  sum->sites_.resize(site_count);
  return sum;
}

absl::StatusOr<bool> ProfileSum::IndexRecords() {
  const RecordFormat& format = model_.format;
  addresses_.reserve(model_.records.size() / format.size);
  for (size_t at = 0; at < model_.records.size(); at += format.size) {
    const char* record = model_.records.data() + at;
    const uint64_t first = Word(record + kCounterPointerAt) - (model_.counters_delta - at);
    const uint64_t count = HalfWord(record + format.counter_count_at);
    if (count == 0 || first / 8 + count > counters_.size()) {
      return DataLoss("record ", at / format.size, " points outside the counters");
    }
    // On Windows the section can start with a byte that marks it, which shifts every counter.
    if (first % 8 != 0) return false;
    if (const uint64_t address = Word(record + format.address_at); address != 0) {
      addresses_.insert(address);
    }

    Block block;
    for (uint32_t kind = 0; kind < format.value_kinds; ++kind) {
      const auto sites =
          LoadLittleEndian<uint16_t>(record + format.counter_count_at + 4 + size_t{2} * kind);
      if (sites == 0) continue;
      if (kind == kVtables) return false;
      block.ranges[block.range_count++] = {.kind = kind, .count = sites};
    }
    if (block.range_count > 0) blocks_.push_back(block);
  }
  return true;
}

absl::StatusOr<std::optional<ProfileSum::Run>> ProfileSum::Match(const RawProfile& profile,
                                                                 const Source& file,
                                                                 uint64_t records_offset) const {
  const auto shape = [](const RawProfile& each) {
    return std::tuple(each.version_word, each.counters_delta, each.records.size(),
                      each.counters.size(), each.binary_ids, each.names);
  };
  if (shape(profile) != shape(model_)) return std::nullopt;

  Run run{.profile = profile, .shift = profile.names_address - model_.names_address};
  constexpr size_t kRecordsAtOnce = 1024;
  Buffer chunk(kRecordsAtOnce * model_.format.size);
  for (size_t at = 0; at < model_.records.size(); at += chunk.size()) {
    ASSIGN_OR_RETURN(const std::string_view records,
                     file.Read(records_offset + at, chunk.UpTo(model_.records.size() - at)));
    if (!MatchRecords(records, at, run)) return std::nullopt;
  }
  return run;
}

bool ProfileSum::MatchRecords(std::string_view records, size_t offset, Run& run) const {
  const RecordFormat format = model_.format;
  const uint64_t shift = run.shift;
  const char* theirs = records.data();
  const char* end = theirs + records.size();
  for (const char* ours = model_.records.data() + offset; theirs != end;
       ours += format.size, theirs += format.size) {
    const auto change = [&](size_t at) { return Word(ours + at) ^ Word(theirs + at); };
    if ((change(0) | change(8) | change(kCounterPointerAt) | change(format.counter_count_at) |
         change(format.size - 8)) != 0) [[unlikely]] {
      return false;
    }
    const uint64_t known = Word(ours + format.address_at);
    const uint64_t address = Word(theirs + format.address_at);
    if (address != known + (known == 0 ? 0 : shift)) [[unlikely]] {
      if (known == 0 || address == 0) return false;
      run.strays.try_emplace(address, known);
      run.strays.try_emplace(known + shift, kUnknownTarget);
    }
  }
  return true;
}

absl::Status ProfileSum::Check(Run& run) const {
  run.counter_bound = CounterBound(run.profile.counters);
  if (run.counter_bound > kLargestCounter) {
    return DataLoss("a counter is above 2^56, so the profile is damaged");
  }

  std::string_view rest = run.profile.rest;
  for (const Block& block : blocks_) {
    if (rest.size() < 8 || HalfWord(rest.data()) > rest.size()) {
      return DataLoss("the profile is cut off in its values");
    }
    const size_t size = HalfWord(rest.data());
    bool is_sound = HalfWord(rest.data() + 4) == block.range_count;
    size_t at = 8;
    for (const SiteRange& range : std::span(block.ranges, block.range_count)) {
      const size_t pairs_at = at + 8 + PaddedTo8(range.count);
      is_sound = is_sound && pairs_at <= size && HalfWord(rest.data() + at) == range.kind &&
                 HalfWord(rest.data() + at + 4) == range.count;
      if (!is_sound) break;
      const std::string_view lengths(rest.data() + at + 8, range.count);
      at = pairs_at;
      for (const char length : lengths) at += kPairBytes * static_cast<uint8_t>(length);
    }
    if (!is_sound || at != size) return DataLoss("the profile's values do not fit its records");
    rest.remove_prefix(size);
  }
  run.value_bytes = run.profile.rest.size() - rest.size();
  return absl::OkStatus();
}

bool ProfileSum::HasRoomFor(const Run& run) const {
  return counter_bound_ + run.counter_bound <= kLargestCounter;
}

void ProfileSum::Add(const Run& run) {
  const char* counter = run.profile.counters.data();
  for (uint64_t& sum : counters_) {
    sum += Word(counter);
    counter += 8;
  }
  counter_bound_ += run.counter_bound;
  AddValues(run);
}

inline void ProfileSum::AddValue(std::vector<Value>& site, uint32_t kind, Value more) {
  auto found = std::ranges::lower_bound(site, more.value, {}, &Value::value);
  if (found == site.end() || found->value != more.value) [[unlikely]] {
    // Only a target that is new to its site has to be looked up.
    if (kind == kCallTargets && !addresses_.contains(more.value)) {
      more.value = kUnknownTarget;
      found = site.begin();
    }
    if (found == site.end() || found->value != more.value) {
      found = site.insert(found, {.value = more.value, .count = 0});
      ++value_count_;
    }
  }
  found->count = SaturatingAdd(found->count, more.count);
}

void ProfileSum::AddValues(const Run& run) {
  const char* next = run.profile.rest.data();
  auto site = sites_.begin();
  for (const Block& block : blocks_) {
    next += 8;
    for (const SiteRange& range : std::span(block.ranges, block.range_count)) {
      const std::string_view lengths(next + 8, range.count);
      next += 8 + PaddedTo8(range.count);
      for (const char length : lengths) {
        std::vector<Value>& values = *site++;
        for (auto left = static_cast<uint8_t>(length); left > 0; --left, next += kPairBytes) {
          const uint64_t value =
              range.kind == kCallTargets ? ModelAddress(run, Word(next)) : Word(next);
          AddValue(values, range.kind, {.value = value, .count = Word(next + 8)});
        }
      }
    }
  }
}

void ProfileSum::AppendSites(const SiteRange& range, size_t first_site, std::string& bytes,
                             IndirectCalls& calls) {
  AppendLittleEndian(bytes, range.kind);
  AppendLittleEndian(bytes, range.count);
  size_t length_at = bytes.size();
  bytes.append(PaddedTo8(range.count), '\0');
  for (std::vector<Value>& values : std::span(sites_).subspan(first_site, range.count)) {
    if (values.size() > kMostValuesPerSite) {
      std::ranges::sort(values, {},
                        [](const Value& each) { return std::pair(~each.count, each.value); });
      values.resize(kMostValuesPerSite);
    }
    bytes[length_at++] = static_cast<char>(values.size());
    for (const Value& each : values) {
      AppendLittleEndian(bytes, each.value);
      AppendLittleEndian(bytes, each.count);
      if (range.kind == kCallTargets) calls.Add(each.count, each.value == kUnknownTarget);
    }
    values.clear();
  }
}

std::string ProfileSum::Take(IndirectCalls& calls) {
  std::string bytes = model_bytes_;
  char* counter = bytes.data() + (model_.counters.data() - model_bytes_.data());
  for (uint64_t& sum : counters_) {
    StoreLittleEndian(counter, std::exchange(sum, 0));
    counter += 8;
  }
  size_t site = 0;
  for (const Block& block : blocks_) {
    const size_t start = bytes.size();
    AppendLittleEndian(bytes, uint32_t{0});
    AppendLittleEndian(bytes, block.range_count);
    for (const SiteRange& range : std::span(block.ranges, block.range_count)) {
      AppendSites(range, site, bytes, calls);
      site += range.count;
    }
    StoreLittleEndian(bytes.data() + start, static_cast<uint32_t>(bytes.size() - start));
  }
  counter_bound_ = 0;
  value_count_ = 0;
  return bytes;
}

size_t ProfileSum::memory_bytes() const {
  return model_bytes_.size() + 8 * (counters_.size() + addresses_.capacity()) +
         sizeof(std::vector<Value>) * sites_.size() + sizeof(Value) * value_count_;
}

}  // namespace perfkit::profraw
