#include "parsers/fdata/fdata_sum.h"

#include <algorithm>
#include <vector>

#include "base/buffered_writer.h"
#include "base/line_reader.h"
#include "base/reading.h"
#include "base/saturating.h"
#include "base/status.h"

namespace perfkit::fdata {
namespace {

constexpr std::string_view kBolted = "boltedcollection";
constexpr std::string_view kSamples = "no_lbr";

absl::Status BadLine(const Source& file, uint64_t number) {
  return AtLine(file.name(), number, DataLoss("this is not a line of a BOLT profile"));
}

}  // namespace

std::string Header::Describe() const {
  return Cat(has_samples ? "plain samples" : "branches", " from a binary that BOLT has ",
             is_from_bolted ? "" : "not ", "optimized");
}

absl::StatusOr<Header> ReadHeader(const Source& file) {
  if (file.size() == 0) return InFile(file.name(), DataLoss("the file is empty"));
  HeaderReader reader(file);
  ASSIGN_OR_RETURN(std::string_view start, reader.Peek(0, 64));
  start = WithoutByteOrderMark(start);
  Header header;
  header.is_from_bolted = start.starts_with(kBolted);
  if (header.is_from_bolted) start.remove_prefix(std::min(start.find('\n'), start.size() - 1) + 1);
  header.has_samples = start.starts_with(kSamples);

  start = Trimmed(start);
  if (!header.has_samples && start.size() >= 2 &&
      (start[0] < '0' || start[0] > '5' || start[1] != ' ')) {
    return InFile(file.name(), DataLoss("this is not a BOLT profile in the .fdata format"));
  }
  ASSIGN_OR_RETURN(const std::string_view last, reader.Peek(file.size() - 1, 1));
  if (last != "\n") {
    return AtOffset(file.name(), file.size(), DataLoss("the profile is cut off in its last line"));
  }
  return header;
}

Sum::Entry* Sum::Predict(const Entry& previous, std::string_view text, Counts& counts) {
  // A run leaves out the branches that it never took, so look a little further ahead too.
  constexpr int kLookAhead = 4;
  Entry* guess = previous.follower;
  for (int tries = 0; tries < kLookAhead && guess != nullptr; ++tries, guess = guess->follower) {
    if (text.starts_with(guess->key())) {
      return ParseCounts(text.substr(guess->key_size), guess->kind, counts) ? guess : nullptr;
    }
  }
  return nullptr;
}

Sum::Entry* Sum::FindOrAdd(const Line& line) {
  if (const auto found = entries_.find(line.key); found != entries_.end()) return found->second;
  auto* memory =
      static_cast<char*>(arena_.allocate(sizeof(Entry) + line.key.size(), alignof(Entry)));
  auto* entry =
      new (memory) Entry{.key_size = static_cast<uint32_t>(line.key.size()), .kind = line.kind};
  std::ranges::copy(line.key, memory + sizeof(Entry));
  entries_.emplace(entry->key(), entry);
  return entry;
}

absl::Status Sum::Add(const Source& file, const Header& header, const ReadOptions& options) {
  LineReader lines(file, options);
  if (header.is_from_bolted) lines.Next();
  if (header.has_samples) lines.Next();

  uint64_t seen_counts = 0;
  Entry* previous = &starts_[header.has_samples ? 1 : 0];
  while (lines.Next()) {
    Counts counts;
    Entry* entry = Predict(*previous, lines.line(), counts);
    if (entry == nullptr) [[unlikely]] {
      if (lines.line().empty()) continue;
      const std::optional<Line> line = ParseLine(lines.line(), header.has_samples);
      if (!line) return BadLine(file, lines.number());
      counts = line->counts;
      const size_t known = entries_.size();
      entry = FindOrAdd(*line);
      // A new line goes between two known ones, which keeps the chain whole.
      if (entries_.size() > known) entry->follower = previous->follower;
      previous->follower = entry;
    }
    entry->counts.mispredicts = SaturatingAdd(entry->counts.mispredicts, counts.mispredicts);
    entry->counts.count = SaturatingAdd(entry->counts.count, counts.count);
    seen_counts |= counts.count;
    previous = entry;
  }
  has_counts_ = has_counts_ || seen_counts != 0;
  return lines.status();
}

absl::Status Sum::Write(const Header& header, Sink& sink) const {
  std::vector<const Entry*> sorted;
  sorted.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) sorted.push_back(entry);
  // Memory accesses have the highest kinds, so the order of the text puts them last.
  std::ranges::sort(sorted, {}, &Entry::key);

  BufferedWriter out(sink);
  if (header.is_from_bolted) out.Append(Cat(kBolted, "\n"));
  if (header.has_samples) out.Append(Cat(kSamples, "\n"));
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
