#include "parsers/profraw/profile_header.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/io/little_endian.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "parsers/profraw/text_profile.h"

namespace perfkit::profraw {
namespace {

constexpr uint64_t kRaw32Magic = 0xff6c70726f665281;
constexpr uint64_t kIndexedMagic = 0x8169666f72706cff;
constexpr uint32_t kNewestIndexedVersion = 14;
// Later records hold more than is known here.
constexpr uint32_t kNewestWithKnownRecords = 13;
constexpr uint64_t kInstrumentationFlags =
    kLoopEntries | kIrLevel | kEntryBlock | kByteCoverage | kFunctionEntryOnly;

absl::Status CutOff(const Source& source) {
  return AtOffset(source.name(), source.size(), DataLoss("the profile is cut off"));
}

absl::StatusOr<uint64_t> WordAt(const Source& source, uint64_t offset) {
  std::array<char, 8> bytes{};
  if (offset > source.size() || source.size() - offset < bytes.size()) return CutOff(source);
  RETURN_IF_ERROR(ReadInto(source, offset, bytes));
  return LoadLittleEndian<uint64_t>(bytes.data());
}

bool IsRawMagic(uint64_t word) { return word == kRawMagic || word == kRaw32Magic; }
bool IsKnownIndexed(uint32_t version) { return version >= 4 && version <= kNewestIndexedVersion; }

// An indexed header ends in the offsets of its sections, of which versions keep adding more.
struct Section {
  uint32_t since_version;
  uint64_t unit_bytes;  // What its first word counts, or 0 if that says nothing of its size.
  uint64_t fixed_bytes;
};
constexpr uint64_t kFirstOffsetAt = 32;
constexpr std::array kSections = {
    Section{.since_version = 4, .unit_bytes = 8, .fixed_bytes = 16},   // Hash buckets.
    Section{.since_version = 8, .unit_bytes = 0, .fixed_bytes = 8},    // Memory profile.
    Section{.since_version = 9, .unit_bytes = 1, .fixed_bytes = 8},    // Binary ids.
    Section{.since_version = 10, .unit_bytes = 0, .fixed_bytes = 16},  // Temporal traces.
    Section{.since_version = 12, .unit_bytes = 1, .fixed_bytes = 8},   // Vtable names.
};

uint64_t SectionCount(uint32_t version) {
  return std::ranges::count_if(kSections,
                               [&](const Section& each) { return each.since_version <= version; });
}

// llvm-profdata reads only the first of the profiles that were joined into one file.
absl::Status CheckNoProfileAt(const Source& source, uint64_t offset) {
  if (offset + 8 > source.size()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const uint64_t word, WordAt(source, offset));
  if (word != kIndexedMagic && !IsRawMagic(word)) return absl::OkStatus();
  return AtOffset(source.name(), offset,
                  DataLoss("a second profile starts here, which llvm-profdata would leave out"));
}

absl::Status CheckSections(const Source& source, uint32_t version) {
  for (uint64_t index = 0; index < SectionCount(version); ++index) {
    const Section& section = kSections[index];
    ASSIGN_OR_RETURN(const uint64_t offset, WordAt(source, kFirstOffsetAt + 8 * index));
    if (offset == 0) continue;
    ASSIGN_OR_RETURN(const uint64_t units, WordAt(source, offset));
    const uint64_t left = source.size() - offset;
    if (left < section.fixed_bytes ||
        (section.unit_bytes > 0 && units > (left - section.fixed_bytes) / section.unit_bytes)) {
      return CutOff(source);
    }
    const uint64_t padded_bytes = (units * section.unit_bytes + 7) / 8 * 8;
    RETURN_IF_ERROR(CheckNoProfileAt(source, offset + section.fixed_bytes + padded_bytes));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> SummariesHaveCounts(const Source& indexed, uint64_t version_word) {
  // A summary is a field count, a cut-off count, the fields, and three words per cut-off.
  constexpr uint64_t kLargestCountAt = 40;
  uint64_t offset = kFirstOffsetAt + 8 * SectionCount(static_cast<uint32_t>(version_word));
  for (int left = (version_word & kContextSensitive) != 0 ? 2 : 1; left > 0; --left) {
    ASSIGN_OR_RETURN(const uint64_t fields, WordAt(indexed, offset));
    ASSIGN_OR_RETURN(const uint64_t cutoffs, WordAt(indexed, offset + 8));
    ASSIGN_OR_RETURN(const uint64_t largest, WordAt(indexed, offset + kLargestCountAt));
    if (largest > 0) return true;
    offset += 8 * (2 + fields + 3 * cutoffs);
  }
  return false;
}

// Walks the hash table of an indexed profile, in which a bucket is a u16 count of names. A name is
// its hash, its size, the size of its records, its text and its records.
class TableWalk {
 public:
  // With `names`, it collects those and passes over the records.
  TableWalk(const Source& indexed, uint32_t version, NamesByHash* names = nullptr)
      : indexed_(&indexed), version_(version), names_(names) {}

  // Whether it came upon a count.
  absl::StatusOr<bool> Run() {
    ASSIGN_OR_RETURN(const uint64_t table, WordAt(*indexed_, kFirstOffsetAt));
    ASSIGN_OR_RETURN(const uint64_t buckets, WordAt(*indexed_, table));
    for (uint64_t bucket = 0; bucket < buckets && !is_found_; ++bucket) {
      ASSIGN_OR_RETURN(const uint64_t start, WordAt(*indexed_, table + 16 + 8 * bucket));
      if (start == 0) continue;
      // Buckets lie in order, so no byte is read twice.
      if (start < at_) return CutOff(*indexed_);
      ASSIGN_OR_RETURN(const uint64_t first_word, WordAt(*indexed_, start));
      at_ = start + 2;
      for (auto names = static_cast<uint16_t>(first_word); names > 0; --names) {
        RETURN_IF_ERROR(TakeName());
      }
    }
    return is_found_;
  }

 private:
  // Every word that is taken this way is the size of something in the file.
  absl::StatusOr<uint64_t> TakeSize(uint64_t mask = ~uint64_t{0}) {
    ASSIGN_OR_RETURN(const uint64_t word, WordAt(*indexed_, std::exchange(at_, at_ + 8)));
    if ((word & mask) > indexed_->size()) return CutOff(*indexed_);
    return word & mask;
  }

  absl::Status TakeName() {
    ASSIGN_OR_RETURN(const uint64_t hash, WordAt(*indexed_, std::exchange(at_, at_ + 8)));
    ASSIGN_OR_RETURN(const uint64_t text_bytes, TakeSize());
    ASSIGN_OR_RETURN(const uint64_t record_bytes, TakeSize());
    if (text_bytes > indexed_->size() - at_) return CutOff(*indexed_);
    if (names_ != nullptr) {
      std::string& name = (*names_)[hash];
      name.resize(text_bytes);
      return ReadInto(*indexed_, std::exchange(at_, at_ + text_bytes + record_bytes), name);
    }
    at_ += text_bytes;
    for (const uint64_t end = at_ + record_bytes; at_ < end;) RETURN_IF_ERROR(TakeRecord());
    return absl::OkStatus();
  }

  // A hash, the counters, a bitmap from version 11 on, and the values, led by their u32 size.
  absl::Status TakeRecord() {
    at_ += 8;
    ASSIGN_OR_RETURN(uint64_t counters, TakeSize());
    for (; counters > 0; --counters, at_ += 8) {
      ASSIGN_OR_RETURN(const uint64_t count, WordAt(*indexed_, at_));
      is_found_ |= count > 0;
    }
    if (version_ >= 11) {
      ASSIGN_OR_RETURN(const uint64_t bitmap_words, TakeSize());
      at_ += 8 * bitmap_words;
    }
    ASSIGN_OR_RETURN(const uint64_t value_bytes, TakeSize(0xffff'ffff));
    at_ += value_bytes - 8;
    return absl::OkStatus();
  }

  const Source* indexed_;
  uint32_t version_;
  NamesByHash* names_;
  uint64_t at_ = 0;
  bool is_found_ = false;
};

}  // namespace

absl::StatusOr<ProfileHeader> ReadProfileHeader(const Source& source) {
  if (source.size() == 0) {
    return InFile(source.name(), DataLoss("the file is empty, as when its process is killed, "
                                          "aborts or calls _exit"));
  }
  ASSIGN_OR_RETURN(const uint64_t magic, source.size() < 8 ? 0 : WordAt(source, 0));
  const bool is_swapped = IsRawMagic(__builtin_bswap64(magic));
  const bool is_raw = IsRawMagic(magic) || is_swapped;
  if (!is_raw && magic != kIndexedMagic) {
    ASSIGN_OR_RETURN(const std::optional<ProfileHeader> text, ReadTextHeader(source));
    if (text) return *text;
    return InFile(source.name(), DataLoss("this is not an LLVM profile, raw, indexed or text"));
  }
  ASSIGN_OR_RETURN(uint64_t word, WordAt(source, 8));
  if (is_swapped) word = __builtin_bswap64(word);
  const ProfileHeader header{.form = is_raw ? Form::kRaw : Form::kIndexed,
                             .version = static_cast<uint32_t>(word),
                             .instrumentation = word & kInstrumentationFlags};
  if (!is_raw && IsKnownIndexed(header.version)) {
    RETURN_IF_ERROR(CheckSections(source, header.version));
  }
  return header;
}

std::string DescribeInstrumentation(uint64_t instrumentation) {
  std::string text = (instrumentation & kIrLevel) != 0 ? "IR-level" : "front-end";
  text += " instrumentation";
  for (const auto& [flag, name] : {std::pair{kLoopEntries, "loop entries"},
                                   {kEntryBlock, "entry blocks"},
                                   {kByteCoverage, "byte coverage"},
                                   {kFunctionEntryOnly, "function entries only"}}) {
    if ((instrumentation & flag) != 0) text += Cat(" with ", name);
  }
  return text;
}

absl::StatusOr<bool> HasCounts(const Source& indexed) {
  ASSIGN_OR_RETURN(const uint64_t word, WordAt(indexed, 8));
  const auto version = static_cast<uint32_t>(word);
  if (!IsKnownIndexed(version)) return true;

  ASSIGN_OR_RETURN(const bool is_in_summary, SummariesHaveCounts(indexed, word));
  // LLVM leaves out of the summary a function whose hash has the bit that marks a context-sensitive
  // one, as half of the front ends' hashes do.
  if (is_in_summary) return true;
  if (version > kNewestWithKnownRecords) return (word & kIrLevel) == 0;
  return TableWalk(indexed, version).Run();
}

absl::StatusOr<NamesByHash> ReadNames(const Source& indexed) {
  NamesByHash names;
  RETURN_IF_ERROR(TableWalk(indexed, 0, &names).Run().status());
  return names;
}

}  // namespace perfkit::profraw
