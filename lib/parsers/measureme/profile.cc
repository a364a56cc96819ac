#include "parsers/measureme/profile.h"

#include <array>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "model/compilers.h"
#include "model/diagnostic_codes.h"
#include "parsers/events/store.h"
#include "parsers/events/string_reader.h"
#include "parsers/measureme/completeness.h"
#include "parsers/measureme/format.h"
#include "parsers/measureme/metadata_text.h"
#include "parsers/measureme/pages.h"

namespace perfkit::measureme {
namespace {

constexpr std::array<std::string_view, 3> kStreamNames = {"event", "string data", "string index"};

absl::Status CheckStreamHeader(const Store& file, StreamTag tag) {
  const Stream& stream = file.streams[tag];
  if (stream.size() == 0) {
    return InFile(file.name(), DataLoss("the profile has no ", kStreamNames[tag], " stream"));
  }
  std::string expected(kStreamMagics[tag]);
  AppendLittleEndian(expected, file.layout.version);
  HeaderReader reader(stream);
  ASSIGN_OR_RETURN(const std::string_view header, reader.Peek(0, kHeaderBytes));
  if (header == expected) return absl::OkStatus();
  return AtOffset(file.name(), stream.FileOffsetOf(0),
                  DataLoss("the ", kStreamNames[tag], " stream's header is damaged"));
}

absl::Status CheckWholeRecords(const Store& file, StreamTag tag, size_t record_bytes) {
  const Stream& stream = file.streams[tag];
  const uint64_t extra = (stream.size() - kHeaderBytes) % record_bytes;
  if (extra == 0) return absl::OkStatus();
  return AtOffset(file.name(), stream.FileOffsetOf(stream.size() - extra),
                  DataLoss("the ", kStreamNames[tag], " stream is cut off inside a record"));
}

absl::Status CheckStringStreams(const Store& file) {
  if (file.streams[kStringData].size() == 0 && file.streams[kStringIndex].size() == 0) {
    return InFile(file.name(), DataLoss("the writer stopped before it wrote any names: the "
                                        "compiler was killed, or is still running"));
  }
  RETURN_IF_ERROR(CheckStreamHeader(file, kStringData));
  RETURN_IF_ERROR(CheckStreamHeader(file, kStringIndex));
  return CheckWholeRecords(file, kStringIndex, file.layout.index_entry_bytes());
}

absl::Status LoadMetadata(Store& file) {
  StringReader strings(file, StringReader::kSequentialCache);
  const std::string_view text = strings.Text(kMetadataId);
  RETURN_IF_ERROR(strings.status());
  if (text == kUnknownText) {
    return InFile(file.name(), DataLoss("the profile has no metadata: its writer stopped early"));
  }
  absl::StatusOr<Metadata> metadata = ParseMetadata(text);
  if (!metadata.ok()) return InFile(file.name(), DataLoss(metadata.status()));
  file.metadata = *std::move(metadata);
  return absl::OkStatus();
}

absl::Status Load(Store& file, const Decompressed& input, const ReadOptions& options) {
  // Later damage follows from the first, so one diagnostic tells it all.
  const auto tolerate = [&](const absl::Status& status) {
    if (!absl::IsDataLoss(status)) return status;
    if (!options.recover) return Recoverable(status);
    if (file.diagnostics.empty()) {
      file.diagnostics.push_back(Diagnose("damaged_file", status, "; the rest was recovered"));
    }
    return absl::OkStatus();
  };

  RETURN_IF_ERROR(tolerate(input.damage));
  ASSIGN_OR_RETURN(file.layout, ReadFileHeader(*input.source));
  RETURN_IF_ERROR(tolerate(ScanPages(*input.source, file.streams, options.monitor)));
  RETURN_IF_ERROR(CheckStreamHeader(file, kEvents));
  RETURN_IF_ERROR(tolerate(CheckStringStreams(file)));
  RETURN_IF_ERROR(tolerate(CheckWholeRecords(file, kEvents, file.layout.record_bytes())));
  file.event_count = (file.streams[kEvents].size() - kHeaderBytes) / file.layout.record_bytes();
  ASSIGN_OR_RETURN(file.index, StringIndex::Read(file.streams[kStringIndex], file.layout, options));
  RETURN_IF_ERROR(tolerate(LoadMetadata(file)));
  RETURN_IF_ERROR(tolerate(CheckIndexIsWhole(file)));
  ASSIGN_OR_RETURN(const bool lacks_names, LastEventsLackNames(file));
  if (lacks_names && file.diagnostics.empty()) {
    file.diagnostics.push_back(Diagnose("unfinished_profile", file.name(),
                                        " seems cut off, since names point past its end"));
  }
  return absl::OkStatus();
}

}  // namespace

bool StartsAsProfile(std::string_view head, const Source& /*source*/) {
  return head.starts_with(kFileMagic);
}

absl::StatusOr<Profile> ReadProfile(const Decompressed& input, const ReadOptions& options) {
  auto file = std::make_shared<Store>(input.source, input.source);
  file->compiler = kRustc;
  file->limits = options.limits;
  file->threads = options.threads;
  RETURN_IF_ERROR(Load(*file, input, options));
  return Profile(std::move(file));
}

}  // namespace perfkit::measureme
