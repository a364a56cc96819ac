#include "pgo/pipeline/tar_reader.h"

#include <charconv>
#include <map>

#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::pgo {
namespace {

constexpr uint64_t kBlock = 512;
constexpr uint64_t kLongestExtension = uint64_t{1} << 20;

// What earlier entries say of the next one, under pax's keywords.
using Overrides = std::map<std::string, std::string>;

std::string_view UpToNul(std::string_view field) { return field.substr(0, field.find('\0')); }

// Octal, or with the top bit set, big-endian binary.
uint64_t Number(std::string_view field) {
  uint64_t number = 0;
  if (field[0] == '\x80') {
    for (const char byte : field.substr(1)) number = number << 8 | static_cast<uint8_t>(byte);
    return number;
  }
  field = Trimmed(UpToNul(field));
  std::from_chars(field.data(), field.data() + field.size(), number, 8);
  return number;
}

bool HasRightChecksum(std::string_view header) {
  constexpr size_t kChecksumAt = 148;
  uint64_t sum = 0;
  for (size_t at = 0; at < kBlock; ++at) {
    sum += at >= kChecksumAt && at < kChecksumAt + 8 ? ' ' : static_cast<uint8_t>(header[at]);
  }
  return sum == Number(header.substr(kChecksumAt, 8));
}

// Each record is "LENGTH KEY=VALUE\n".
bool ReadPaxRecords(std::string_view text, Overrides& overrides) {
  while (!text.empty()) {
    const size_t space = text.find(' ');
    const size_t equals = text.find('=');
    const size_t length = ParseNumber<size_t>(text.substr(0, space)).value_or(0);
    if (space > equals || equals >= length || length - equals < 2 || length > text.size())
      return false;
    overrides[std::string(text.substr(space + 1, equals - space - 1))] =
        text.substr(equals + 1, length - equals - 2);
    text.remove_prefix(length);
  }
  return true;
}

TarEntry::Kind KindOf(char type, std::string_view name) {
  using Kind = TarEntry::Kind;
  if (type == '0' || type == '\0' || type == '7') {
    return name.ends_with('/') ? Kind::kFolder : Kind::kFile;
  }
  if (type == '1') return Kind::kHardLink;
  if (type == '2') return Kind::kSymbolicLink;
  return type == '5' ? Kind::kFolder : Kind::kOther;
}

TarEntry EntryFrom(std::string_view header, Overrides& overrides) {
  TarEntry entry{.name = std::string(UpToNul(header.substr(0, 100))),
                 .link_target = std::string(UpToNul(header.substr(157, 100))),
                 .mode = Number(header.substr(100, 8)),
                 .modified = Number(header.substr(136, 12))};
  const std::string_view prefix = UpToNul(header.substr(345, 155));
  if (UpToNul(header.substr(257, 6)) == "ustar" && !prefix.empty()) {
    entry.name = Cat(prefix, "/", entry.name);
  }
  if (overrides.contains("path")) entry.name = UpToNul(overrides["path"]);
  if (overrides.contains("linkpath")) entry.link_target = UpToNul(overrides["linkpath"]);
  const bool is_sparse =
      overrides.contains("GNU.sparse.major") || overrides.contains("GNU.sparse.size");
  entry.kind = is_sparse ? TarEntry::Kind::kOther : KindOf(header[156], entry.name);
  return entry;
}

}  // namespace

absl::StatusOr<std::string> TarReader::Bytes(uint64_t offset, uint64_t size) const {
  std::string bytes(size, '\0');
  RETURN_IF_ERROR(ReadInto(*archive_, offset, bytes));
  return bytes;
}

absl::StatusOr<std::optional<TarEntry>> TarReader::Next() {
  for (Overrides overrides;;) {
    const uint64_t start = offset_;
    const auto damaged = [&](std::string_view how) {
      return start == 0 ? InFile(archive_->name(), DataLoss("this is not a whole tar archive; for "
                                                            "another file, set unpack = false"))
                        : AtOffset(archive_->name(), start, DataLoss("the archive is ", how));
    };
    if (start + kBlock > archive_->size()) return damaged("cut off");
    ASSIGN_OR_RETURN(const std::string block, Bytes(start, kBlock));
    const std::string_view header = block;
    if (header.find_first_not_of('\0') == std::string_view::npos) return std::nullopt;
    if (!HasRightChecksum(header)) return damaged("damaged");

    const char type = header[156];
    const uint64_t size =
        ParseNumber<uint64_t>(overrides["size"]).value_or(Number(header.substr(124, 12)));
    if (size > archive_->size() - start - kBlock) return damaged("cut off");
    offset_ += kBlock + (size + kBlock - 1) / kBlock * kBlock;
    if (type == 'g') continue;
    if (type != 'x' && type != 'L' && type != 'K') {
      TarEntry entry = EntryFrom(header, overrides);
      entry.offset = start + kBlock;
      entry.size = size;
      return entry;
    }

    if (size > kLongestExtension) return damaged("damaged");
    ASSIGN_OR_RETURN(std::string text, Bytes(start + kBlock, size));
    if (type != 'x') {
      overrides[type == 'L' ? "path" : "linkpath"] = std::move(text);
    } else if (!ReadPaxRecords(text, overrides)) {
      return damaged("damaged");
    }
  }
}

}  // namespace perfkit::pgo
