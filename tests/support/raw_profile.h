// Profiles put together byte by byte, for what ProfileWriter will not write: format 8, virtual ids,
// references of any shape, and damage. It shares no code with the reader.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace perfkit::test {

class RawProfile {
 public:
  static constexpr uint64_t kInstant = 0xFFFF'FFFF'FFFF;
  static constexpr uint64_t kInteger = 0xFFFF'FFFF'FFFE;
  static constexpr uint64_t kMetadata = 100'000'001;

  explicit RawProfile(uint32_t version = 9, std::string_view metadata =
                                                R"({"start_time":1,"process_id":2,"cmd":"rustc "})")
      : version_(version), streams_{Header("MMES"), Header("MMSD"), Header("MMSI")} {
    if (!metadata.empty()) Map(kMetadata, String(metadata));
  }

  // The id that the next string will have.
  uint64_t NextId() const { return kFirstAddress + streams_[1].size(); }

  uint64_t String(std::string_view encoded) {
    const uint64_t id = NextId();
    streams_[1].append(encoded).push_back('\xFF');
    return id;
  }

  std::string Reference(uint64_t id) const { return '\xFE' + Id(id); }

  void Map(uint64_t virtual_id, uint64_t id) {
    streams_[2] += Id(virtual_id) + Id(id - kFirstAddress);
  }

  void Event(uint64_t kind, uint64_t id, uint32_t thread, uint64_t first, uint64_t second) {
    streams_[0] += Id(kind) + Id(id) + Number(thread, 4) + Number(first, 4) + Number(second, 4) +
                   Number(second >> 32, 2) + Number(first >> 32, 2);
  }

  // The streams take turns, with pages of the sizes that `page_size` gives.
  std::string Bytes(const std::function<size_t()>& page_size = [] { return 1 << 18; }) const {
    std::string file = Header("MMPD");
    std::array<std::string_view, 3> rest = {streams_[0], streams_[1], streams_[2]};
    while (!rest[0].empty() || !rest[1].empty() || !rest[2].empty()) {
      for (size_t tag = 0; tag < rest.size(); ++tag) {
        const std::string_view page = rest[tag].substr(0, page_size());
        rest[tag].remove_prefix(page.size());
        if (!page.empty()) file.append(Number(tag, 1) + Number(page.size(), 4)).append(page);
      }
    }
    return file;
  }

  std::string& stream(size_t tag) { return streams_[tag]; }

 private:
  static constexpr uint64_t kFirstAddress = 100'000'003;

  static std::string Number(uint64_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
    return text;
  }

  std::string Id(uint64_t id) const { return Number(id, version_ == 8 ? 4 : 8); }
  std::string Header(const char* magic) const { return magic + Number(version_, 4); }

  uint32_t version_;
  std::array<std::string, 3> streams_;
};

}  // namespace perfkit::test
