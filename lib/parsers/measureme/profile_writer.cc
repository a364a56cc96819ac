#include "perfkit/parsers/profile_writer.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/status.h"
#include "base/text/json_writer.h"
#include "base/text/string_pool.h"
#include "base/text/utf8.h"
#include "model/metadata_json.h"
#include "parsers/events/records.h"
#include "parsers/measureme/format.h"

namespace perfkit {
namespace measureme {
namespace {

// Cuts the three streams into pages, and writes each page once it is full.
class PageWriter {
 public:
  PageWriter(Sink& sink, uint32_t page_bytes) : sink_(&sink), page_bytes_(page_bytes) {
    if (page_bytes == 0) Fail(InvalidArgument("page_bytes must be at least 1"));
    Write(Header(kFileMagic));
    for (const StreamTag tag : kTags) Append(tag, Header(kStreamMagics[tag]));
  }

  void Append(StreamTag tag, std::string_view bytes) {
    sizes_[tag] += bytes.size();
    while (!bytes.empty() && status_.ok()) {
      const std::string_view piece = bytes.substr(0, page_bytes_ - pages_[tag].size());
      bytes.remove_prefix(piece.size());
      pages_[tag] += piece;
      if (pages_[tag].size() == page_bytes_) Flush(tag);
    }
  }

  uint64_t size(StreamTag tag) const { return sizes_[tag]; }

  void Fail(const absl::Status& status) { status_.Update(status); }

  absl::Status Finish() {
    for (const StreamTag tag : kTags) Flush(tag);
    return status_;
  }

 private:
  static constexpr std::array kTags = {kEvents, kStringData, kStringIndex};

  static std::string Header(std::string_view magic) {
    std::string header(magic);
    AppendLittleEndian(header, kNewestVersion);
    return header;
  }

  void Flush(StreamTag tag) {
    if (pages_[tag].empty()) return;
    std::string header(1, static_cast<char>(tag));
    AppendLittleEndian(header, static_cast<uint32_t>(pages_[tag].size()));
    Write(header);
    Write(pages_[tag]);
    pages_[tag].clear();
  }

  void Write(std::string_view bytes) {
    if (status_.ok()) status_ = sink_->Write(bytes);
  }

  Sink* sink_;
  size_t page_bytes_;
  std::array<std::string, 3> pages_;
  std::array<uint64_t, 3> sizes_{};
  absl::Status status_;
};

absl::Status CheckEvent(const Event& event) {
  const auto holds_separator = [](std::string_view text) {
    return text.find(kArgumentSeparator) != std::string_view::npos;
  };
  if (holds_separator(event.kind) || holds_separator(event.label) ||
      std::ranges::any_of(event.arguments, holds_separator)) {
    return InvalidArgument("the event '", event.label, "' holds the separator byte 0x1E");
  }
  if (std::max({event.start, event.end, event.value}) >= kIntegerMarker) {
    return InvalidArgument("the event '", event.label, "' has a value that needs over 48 bits");
  }
  if (event.payload == EventPayload::kInterval && event.end < event.start) {
    return InvalidArgument("the interval '", event.label, "' ends before it starts");
  }
  return absl::OkStatus();
}

class Encoder {
 public:
  Encoder(Sink& sink, const ProfileWriterOptions& options) : pages_(sink, options.page_bytes) {
    StringSink text;
    JsonWriter json(text);
    WriteMetadata(json, options.metadata);
    pages_.Fail(json.Finish());

    std::string entry;
    AppendLittleEndian(entry, kMetadataId);
    AppendLittleEndian(entry, AddString(Trimmed(text.bytes())) - kFirstAddressId);
    pages_.Append(kStringIndex, entry);
  }

  void Add(const Event& event) {
    pages_.Fail(CheckEvent(event));
    const uint64_t first = event.payload == EventPayload::kInteger ? event.value : event.start;
    uint64_t second = event.end;
    if (event.payload == EventPayload::kInstant) second = kInstantMarker;
    if (event.payload == EventPayload::kInteger) second = kIntegerMarker;

    record_.clear();
    AppendRecord(record_,
                 {0, SharedString(event.kind), EventId(event), event.thread, first, second});
    pages_.Append(kEvents, record_);
  }

  absl::Status Finish() { return pages_.Finish(); }

 private:
  uint64_t AddString(std::string_view encoded) {
    const uint64_t id = kFirstAddressId + pages_.size(kStringData);
    pages_.Append(kStringData, encoded);
    pages_.Append(kStringData, {&kTerminator, 1});
    return id;
  }

  uint64_t SharedString(std::string_view text) {
    const uint32_t number = shared_.Intern(text);
    if (number == shared_ids_.size()) shared_ids_.push_back(AddString(ToValidUtf8(text)));
    return shared_ids_[number];
  }

  uint64_t EventId(const Event& event) {
    const uint64_t label = SharedString(event.label);
    if (event.arguments.empty()) return label;
    std::string encoded(1, kReference);
    AppendLittleEndian(encoded, label);
    for (const std::string_view argument : event.arguments) {
      encoded += kArgumentSeparator + ToValidUtf8(argument);
    }
    return AddString(encoded);
  }

  PageWriter pages_;
  StringPool shared_;
  std::vector<uint64_t> shared_ids_;
  std::string record_;
};

}  // namespace
}  // namespace measureme

struct ProfileWriter::State : measureme::Encoder {
  using Encoder::Encoder;
};

ProfileWriter::ProfileWriter(Sink& sink, const ProfileWriterOptions& options)
    : state_(std::make_unique<State>(sink, options)) {}
ProfileWriter::ProfileWriter(ProfileWriter&&) noexcept = default;
ProfileWriter& ProfileWriter::operator=(ProfileWriter&&) noexcept = default;
ProfileWriter::~ProfileWriter() = default;

void ProfileWriter::Add(const Event& event) { state_->Add(event); }

void ProfileWriter::Interval(std::string_view kind, std::string_view label, uint32_t thread,
                             uint64_t start, uint64_t end) {
  Add({.kind = kind, .label = label, .thread = thread, .start = start, .end = end});
}

void ProfileWriter::Instant(std::string_view kind, std::string_view label, uint32_t thread,
                            uint64_t time) {
  Add({.kind = kind,
       .label = label,
       .thread = thread,
       .payload = EventPayload::kInstant,
       .start = time});
}

void ProfileWriter::Integer(std::string_view kind, std::string_view label, uint32_t thread,
                            uint64_t value) {
  Add({.kind = kind,
       .label = label,
       .thread = thread,
       .payload = EventPayload::kInteger,
       .value = value});
}

absl::Status ProfileWriter::Finish() { return state_->Finish(); }

}  // namespace perfkit
