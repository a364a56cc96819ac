#include "parsers/measureme/pages.h"

#include <algorithm>

#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::measureme {
namespace {

absl::Status ExplainWrongMagic(std::string_view header) {
  if (header.empty()) return DataLoss("the file is empty: it has no self-profile header");
  if (std::ranges::count(kStreamMagics, header.substr(0, kFileMagic.size())) > 0) {
    return DataLoss("this is one of the three files of a profile from before format 8; formats ",
                    kOldestVersion, " and ", kNewestVersion, " can be read");
  }
  if (kFileMagic.starts_with(header.substr(0, kFileMagic.size()))) {
    return DataLoss("the file is cut off inside its header");
  }
  return DataLoss("this is not a self-profile: it does not start with ", kFileMagic);
}

}  // namespace

absl::StatusOr<Layout> ReadFileHeader(const Source& file) {
  HeaderReader reader(file);
  ASSIGN_OR_RETURN(const std::string_view header, reader.Peek(0, kHeaderBytes));
  if (header.size() < kHeaderBytes || !header.starts_with(kFileMagic)) {
    return InFile(file.name(), ExplainWrongMagic(header));
  }
  const auto version = LoadLittleEndian<uint32_t>(header.data() + kFileMagic.size());
  if (version < kOldestVersion || version > kNewestVersion) {
    return InFile(file.name(),
                  DataLoss("the profile has format version ", version, ", and versions ",
                           kOldestVersion, " and ", kNewestVersion, " can be read; ",
                           version < kOldestVersion ? "record it again with a newer rustc"
                                                    : "a newer perfkit may read it"));
  }
  return Layout{version};
}

absl::Status ScanPages(const Source& file, Streams& streams, const Monitor& monitor) {
  HeaderReader reader(file);
  for (uint64_t offset = kHeaderBytes; offset < file.size();) {
    RETURN_IF_ERROR(monitor.Check());
    const auto damage = [&](const auto&... parts) {
      return AtOffset(file.name(), offset, DataLoss(parts...));
    };
    ASSIGN_OR_RETURN(const std::string_view header, reader.Peek(offset, kPageHeaderBytes));
    const auto tag = static_cast<uint8_t>(header.front());
    if (tag >= streams.size()) return damage("this is not a page: its tag is ", tag + 0);
    if (header.size() < kPageHeaderBytes) return damage("the file is cut off in a page's header");
    const auto length = LoadLittleEndian<uint32_t>(header.data() + 1);
    if (length == 0) return damage("this is not a page: its length is 0");

    const uint64_t body = offset + kPageHeaderBytes;
    const uint64_t present = std::min<uint64_t>(length, file.size() - body);
    if (present > 0) streams[tag].AddPage(body, present);
    if (present < length) {
      return damage("the file is cut off: this page has ", present, " of its ", length, " bytes");
    }
    offset = body + length;
  }
  return absl::OkStatus();
}

}  // namespace perfkit::measureme
