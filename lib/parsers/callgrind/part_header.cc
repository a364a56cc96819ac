#include "parsers/callgrind/part_header.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/io/line_reader.h"
#include "base/status.h"
#include "parsers/callgrind/cost_line.h"
#include "parsers/callgrind/profile_builder.h"

namespace perfkit::callgrind {
namespace {

// What every part of a file copies is cut here, so that many tiny parts cannot multiply it.
constexpr size_t kLongestSharedText = 4096;

std::vector<std::string> Words(std::string_view text) {
  return absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

absl::Status TakeNumber(const KeyedLine& line, std::optional<uint64_t>& number) {
  number = ParseWhole(Trimmed(line.value));
  return number ? absl::OkStatus() : DataLoss("'", line.key, ":' must be followed by a number");
}

// Callgrind's last line is "totals:" instead.
bool EndsWithSummary(const Source& source) {
  std::array<char, 2048> scratch;
  const auto room = std::span(scratch).first(std::min<uint64_t>(scratch.size(), source.size()));
  const std::string_view end = Trimmed(source.Read(source.size() - room.size(), room).value_or(""));
  return end.substr(end.rfind('\n') + 1).starts_with("summary:");
}

}  // namespace

std::optional<KeyedLine> KeyedLine::Split(std::string_view line) {
  const size_t end =
      std::ranges::find_if_not(
          line, [](char byte) { return absl::ascii_isalnum(byte) || byte == '_' || byte == '-'; }) -
      line.begin();
  if (end == 0 || end == line.size() || (line[end] != ':' && line[end] != '=')) return std::nullopt;
  return KeyedLine{Lowercase(line.substr(0, end)), line[end], line.substr(end + 1)};
}

bool IsKnownHeader(const KeyedLine& line) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"creator", "desc", "event", "events", "part", "pid", "positions", "thread", "version"});
  return line.separator == ':' && std::ranges::find(kKeys, line.key) != kKeys.end();
}

uint64_t LineAfterCachegrindCommand(const Source& source, const ReadOptions& options) {
  if (!EndsWithSummary(source)) return 0;
  const ReadOptions quiet{.limits = options.limits, .monitor = options.monitor.Silent()};
  bool follows_events = false;
  for (LineReader lines(source, quiet); lines.Next();) {
    const std::string_view line = lines.line();
    if (follows_events && (line.starts_with("fl=") || line.starts_with("summary:"))) {
      return lines.number() - 1;
    }
    follows_events = line.starts_with("events:");
  }
  return 0;
}

// Cachegrind gives neither a creator nor a version.
bool PartHeader::IsFromValgrind() const {
  if (!NamesNoWriter()) return is_from_callgrind();
  return std::ranges::count(events_, "Ir") > 0 && !part_.command.empty();
}

bool PartHeader::EndsOpenText(const KeyedLine& line) const {
  if (open_text_ == Text::kTrigger) {
    if (!IsKnownHeader(line)) return part_.trigger->ends_with('\n');
    // Callgrind goes on with one of these, so any other is part of the region's name.
    return !is_from_callgrind() || line.key == "positions" || line.key == "desc";
  }
  // Callgrind writes these before the command, whose line ends only its newer versions escape.
  const bool came_before = line.key == "version" || line.key == "pid" || line.key == "creator";
  return IsKnownHeader(line) && !(came_before && is_from_callgrind());
}

bool PartHeader::Continue(std::string_view line, bool is_in_command) {
  if (open_text_ == Text::kNone) return false;
  const auto keyed = is_in_command && part_.creator.empty() ? std::nullopt : KeyedLine::Split(line);
  const bool is_closed = keyed && EndsOpenText(*keyed);
  std::string& text = open_text_ == Text::kCommand ? part_.command : *part_.trigger;
  if (is_closed) {
    text = std::string(Trimmed(text));
    open_text_ = Text::kNone;
  } else if (text.size() < kLongestSharedText) {
    text += Cat("\n", line);
  }
  return !is_closed;
}

absl::Status PartHeader::Take(const KeyedLine& line) {
  const std::string_view value = Trimmed(line.value);
  if (line.key == "events") return TakeEvents(value);
  if (line.key == "pid") return TakeNumber(line, part_.pid);
  if (line.key == "part") return TakeNumber(line, part_.part);
  if (line.key == "thread") return TakeNumber(line, part_.thread);
  if (line.key == "version") {
    has_version_ = true;
    if (!value.starts_with('1') && !value.starts_with('0')) {
      return DataLoss("only version 1 of the Callgrind format can be read");
    }
  } else if (line.key == "positions") {
    has_positions_ = true;
    position_count_ = std::max<size_t>(Words(value).size(), 1);
    if (position_count_ > 3) return DataLoss("'positions:' must name some of instr, bb and line");
  } else if (line.key == "creator") {
    part_.creator = value.substr(0, kLongestSharedText);
  } else if (line.key == "cmd") {
    part_.command = value;
    if (is_from_callgrind() || (NamesNoWriter() && events_.empty())) open_text_ = Text::kCommand;
  } else if (line.key == "desc") {
    TakeDescription(value);
  }
  return absl::OkStatus();
}

absl::Status PartHeader::TakeEvents(std::string_view value) {
  std::vector<std::string> events = Words(value.substr(0, kLongestSharedText));
  if (events.empty() || events.size() > kMostEvents || value.size() > kLongestSharedText) {
    return DataLoss("'events:' must name 1 to ", kMostEvents, " events");
  }
  for (const std::string& event : events) {
    if (std::ranges::count(events, event) > 1) return DataLoss("'events:' names ", event, " twice");
  }
  events_ = std::move(events);
  if (!has_positions_) position_count_ = 1;
  return absl::OkStatus();
}

void PartHeader::TakeDescription(std::string_view value) {
  const size_t colon = value.find(':');
  if (colon == std::string_view::npos) return;
  const std::string_view subject = value.substr(0, colon);
  const std::string_view text = Trimmed(value.substr(colon + 1));
  if (Lowercase(subject) == "trigger") {
    part_.trigger = text;
    if (RegionClosedBy(part_)) open_text_ = Text::kTrigger;
  } else if (const auto words = Words(text); subject == "Timerange" && words.size() == 5) {
    part_.first_block = ParseWhole(words[2]).value_or(0);  // "Basic block 0 - 1065"
    part_.last_block = ParseWhole(words[4]).value_or(0);
  } else if (subject.ends_with(" cache") && !text.empty()) {
    part_.caches += Cat(part_.caches.empty() ? "" : "; ", subject, " ", text);
  }
}

CostPart PartHeader::TakePart() {
  part_.command.resize(std::min(part_.command.size(), kLongestSharedText));
  CostPart part = part_;
  part_.part = part_.thread = std::nullopt;
  part_.trigger.reset();
  part_.caches.clear();
  part_.first_block = part_.last_block = 0;
  has_positions_ = false;
  return part;
}

}  // namespace perfkit::callgrind
