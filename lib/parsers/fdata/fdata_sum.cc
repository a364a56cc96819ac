#include "parsers/fdata/fdata_sum.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/io/buffered_writer.h"
#include "base/io/reading.h"
#include "base/saturating.h"
#include "base/status.h"

namespace perfkit::fdata {
namespace {

constexpr std::string_view kBolted = "boltedcollection";
constexpr std::string_view kSamples = "no_lbr";

absl::Status BadLine(const Source& file, uint64_t number) {
  return AtLine(file.name(), number, DataLoss("this is not a line of a BOLT profile"));
}

absl::StatusOr<Header> CheckYaml(const Source& file, HeaderReader& reader) {
  constexpr std::string_view kEnd = "\n...";
  ASSIGN_OR_RETURN(const std::string_view last,
                   reader.Peek(file.size() - std::min<uint64_t>(file.size(), 64), 64));
  if (Trimmed(last).ends_with(kEnd)) return Header{.is_yaml = true};
  return AtOffset(file.name(), file.size(),
                  DataLoss("the profile is cut off: it lacks the last line, \"...\""));
}

}  // namespace

std::string Header::Describe() const {
  if (is_yaml) return "the YAML format";
  return Cat(has_samples ? "plain samples" : "branches", " from a binary that BOLT has ",
             is_from_bolted ? "" : "not ", "optimized");
}

std::string Header::Lines() const {
  std::string lines = is_from_bolted ? Cat(kBolted, "\n") : "";
  if (has_samples)
    lines += Cat(kSamples, events.empty() ? "" : " ", absl::StrJoin(events, " "), "\n");
  return lines;
}

absl::StatusOr<Header> ReadHeader(const Source& file) {
  if (file.size() == 0) return InFile(file.name(), DataLoss("the file is empty"));
  HeaderReader reader(file);
  ASSIGN_OR_RETURN(std::string_view start, reader.Peek(0, 512));
  RETURN_IF_ERROR(RefuseUtf16(file, start));
  if (start.starts_with("---\nheader:")) return CheckYaml(file, reader);
  start = Trimmed(WithoutByteOrderMark(start));
  Header header;
  header.is_from_bolted = start.starts_with(kBolted);
  if (header.is_from_bolted)
    start = Trimmed(start.substr(std::min(start.find('\n'), start.size())));
  header.has_samples = start.starts_with(kSamples);
  if (header.has_samples) {
    const std::string_view names = start.substr(0, start.find('\n')).substr(kSamples.size());
    header.events = absl::StrSplit(ToAbsl(names), absl::ByAnyChar(" \r"), absl::SkipEmpty());
  }
  if (!header.has_samples && start.size() >= 2 &&
      (start[0] < '0' || start[0] > '5' || start[1] != ' ')) {
    return InFile(file.name(), DataLoss("this is not a BOLT profile, .fdata or YAML"));
  }
  ASSIGN_OR_RETURN(const std::string_view last, reader.Peek(file.size() - 1, 1));
  if (last != "\n") {
    return AtOffset(file.name(), file.size(),
                    DataLoss("the profile is cut off in its last line, which has no line end"));
  }
  return header;
}

absl::StatusOr<ProfileCounts> ReadCounts(const Source& file, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Header header, ReadHeader(file));
  if (header.is_yaml)
    return FailedPrecondition("only BOLT reads its YAML profiles; give it as .fdata");
  std::map<std::string, std::map<std::string, uint64_t>> by_function;
  LineReader lines(file, options);
  while (lines.Next()) {
    const std::optional<Line> line = ParseLine(lines.line(), header.has_samples);
    if (!line || line->kind == LineKind::kMemory) continue;
    uint64_t& count = by_function[std::string(line->function)][std::string(line->key)];
    count = SaturatingAdd(count, line->counts.count);
  }
  RETURN_IF_ERROR(lines.status());
  ProfileCounts counts{.lists_all = false};
  for (const auto& [symbol, by_place] : by_function) {
    FunctionCounts& function = counts.functions.emplace_back(FunctionCounts{symbol});
    for (const auto& [place, count] : by_place) {
      function.places.push_back(place);
      function.counters.push_back(count);
    }
  }
  return counts;
}

absl::Status CheckIsOneDocument(const Source& yaml, const ReadOptions& options) {
  LineReader lines(yaml, options);
  while (lines.Next()) {
    if (lines.number() > 1 && lines.line().starts_with("---")) {
      return AtLine(yaml.name(), lines.number(),
                    DataLoss("a second profile starts here, which merge-fdata would leave out"));
    }
  }
  return lines.status();
}

inline void Sum::Entry::Add(const Counts& more) {
  counts.mispredicts = SaturatingAdd(counts.mispredicts, more.mispredicts);
  counts.count = SaturatingAdd(counts.count, more.count);
}

Sum::Entry* Sum::AddExpected(LineReader& lines, Entry* previous) {
  // A run leaves out the branches that it never took, so look a little further ahead too.
  constexpr int kLookAhead = 4;
  std::string_view text = lines.ahead();
  uint64_t count = 0;
  int misses = 0;
  for (Entry* guess = previous->follower; guess != nullptr; guess = guess->follower) {
    if (!text.starts_with(guess->key())) {
      if (++misses == kLookAhead) break;
      continue;
    }
    Counts counts;
    const char* end = TakeCounts(text.data() + guess->key_size, guess->kind, counts);
    if (end != nullptr && *end == '\r') ++end;
    if (end == nullptr || *end != '\n') break;
    guess->Add(counts);
    previous = guess;
    text.remove_prefix(end + 1 - text.data());
    ++count;
    misses = 0;
  }
  lines.Skip(lines.ahead().size() - text.size(), count);
  return previous;
}

Sum::Entry* Sum::AddLine(const Line& line, Entry& previous) {
  if (const auto found = entry_by_key_.find(line.key); found != entry_by_key_.end()) {
    found->second->Add(line.counts);
    return found->second;
  }
  auto* memory =
      static_cast<char*>(arena_.allocate(sizeof(Entry) + line.key.size(), alignof(Entry)));
  // A new line goes between two known ones, which keeps the chain whole.
  auto* entry = new (memory) Entry{.follower = previous.follower,
                                   .counts = line.counts,
                                   .key_size = static_cast<uint32_t>(line.key.size()),
                                   .kind = line.kind};
  std::ranges::copy(line.key, memory + sizeof(Entry));
  entry_by_key_.emplace(entry->key(), entries_.emplace_back(entry));
  return previous.follower = entry;
}

absl::Status Sum::Add(const Source& file, const Header& header, const ReadOptions& options) {
  LineReader lines(file, options);
  int header_lines = (header.is_from_bolted ? 1 : 0) + (header.has_samples ? 1 : 0);
  Entry* previous = &starts_[header.has_samples ? 1 : 0];
  while (lines.Next()) {
    const std::string_view text = Trimmed(lines.line());
    if (text.empty()) continue;
    if (header_lines > 0) {
      --header_lines;
      continue;
    }
    const std::optional<Line> line = ParseLine(text, header.has_samples);
    if (!line) return BadLine(file, lines.number());
    previous = AddExpected(lines, AddLine(*line, *previous));
  }
  return lines.status();
}

void Sum::Add(const Sum& other) {
  Entry start;
  Entry* previous = &start;
  for (const Entry* theirs : other.entries_) {
    if (Entry* guess = previous->follower; guess != nullptr && guess->key() == theirs->key()) {
      guess->Add(theirs->counts);
      previous = guess;
    } else {
      previous = AddLine({.kind = theirs->kind, .key = theirs->key(), .counts = theirs->counts},
                         *previous);
    }
  }
}

bool Sum::has_counts() const {
  return std::ranges::any_of(entries_, [](const Entry* entry) { return entry->counts.count > 0; });
}

absl::Status Sum::Write(const Header& header, Sink& sink) const {
  std::vector<Entry*> sorted = entries_;
  // Memory accesses have the highest kinds, so the order of the text puts them last.
  // A merge sort gains from the order that the lines of one function already have.
  std::ranges::stable_sort(sorted, {}, [](const Entry* entry) { return entry->key(); });

  BufferedWriter out(sink);
  out.Append(header.Lines());
  for (const Entry* entry : sorted) {
    out.Append(entry->key());
    if (entry->kind == LineKind::kBranch) {
      out.AppendNumber(entry->counts.mispredicts);
      out.Append(' ');
    }
    out.AppendNumber(entry->counts.count);
    out.Append('\n');
  }
  return out.Flush();
}

}  // namespace perfkit::fdata
