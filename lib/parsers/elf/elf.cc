#include "parsers/elf/elf.h"

#include <algorithm>
#include <set>

#include "base/io/little_endian.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::elf {
namespace {

constexpr size_t kHeaderBytes = 64;  // Of the file, and of each section.

template <typename Number>
Number At(const std::string& bytes, size_t offset) {
  return LoadLittleEndian<Number>(bytes.data() + offset);
}

}  // namespace

absl::StatusOr<std::optional<File>> File::Open(SharedSource source) {
  constexpr uint16_t kProgram = 2;
  constexpr uint16_t kMovable = 3;
  constexpr size_t kLongestName = 64;
  File file;
  file.source_ = std::move(source);
  if (file.source_->size() < kHeaderBytes) return std::nullopt;
  ASSIGN_OR_RETURN(const std::string header, file.Read(0, kHeaderBytes));
  const auto type = At<uint16_t>(header, 16);
  const size_t count = At<uint16_t>(header, 60);
  const size_t of_names = At<uint16_t>(header, 62);
  if (!header.starts_with("\177ELF\2\1") || (type != kProgram && type != kMovable) ||
      of_names >= count)
    return std::nullopt;
  ASSIGN_OR_RETURN(const std::string table,
                   file.Read(At<uint64_t>(header, 40), count * kHeaderBytes));
  const auto place_of = [&](size_t index) {
    return Section{"", At<uint64_t>(table, (index * kHeaderBytes) + 24),
                   At<uint64_t>(table, (index * kHeaderBytes) + 32)};
  };
  ASSIGN_OR_RETURN(const std::string names,
                   file.Read(place_of(of_names).offset, place_of(of_names).size));
  for (size_t index = 0; index < count; ++index) {
    const size_t start = std::min<size_t>(At<uint32_t>(table, index * kHeaderBytes), names.size());
    const std::string name = names.substr(start, kLongestName);
    file.sections_.emplace_back(place_of(index)).name = name.substr(0, name.find('\0'));
  }
  return file;
}

bool File::Has(std::string_view section) const {
  return std::ranges::count(sections_, section, &Section::name) > 0;
}

absl::StatusOr<std::string> File::Read(std::string_view section) const {
  const auto found = std::ranges::find(sections_, section, &Section::name);
  return found == sections_.end() ? "" : Read(found->offset, found->size);
}

absl::StatusOr<uint64_t> File::CountFunctions() const {
  constexpr size_t kSymbolBytes = 24;
  constexpr uint8_t kFunction = 2;
  ASSIGN_OR_RETURN(const std::string symbols, Read(".symtab"));
  std::set<uint64_t> addresses;
  for (size_t at = 0; at + kSymbolBytes <= symbols.size(); at += kSymbolBytes) {
    if ((symbols[at + 4] & 0xf) == kFunction && At<uint16_t>(symbols, at + 6) != 0)
      addresses.insert(At<uint64_t>(symbols, at + 8));
  }
  return addresses.size();
}

absl::StatusOr<std::string> File::Read(uint64_t offset, uint64_t size) const {
  if (offset > source_->size() || size > source_->size() - offset)
    return InFile(source_->name(), DataLoss("a part of this program lies past its end"));
  std::string bytes(size, '\0');
  RETURN_IF_ERROR(ReadInto(*source_, offset, bytes));
  return bytes;
}

}  // namespace perfkit::elf
