#include "parsers/profraw/text_profile.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/io/reading.h"
#include "base/status.h"

// Lines that start with ':' give the flags. Then each function has a line for its name, its hash,
// its number of counters, and each counter. Lines that start with '#' are comments.

namespace perfkit::profraw {
namespace {

struct Flag {
  std::string_view line;
  uint64_t instrumentation = 0;
  uint32_t version = 0;  // Of the indexed profiles of the first LLVM that knows it.
};

constexpr auto kFlags = std::to_array<Flag>({
    {":fe"},
    {":ir", kIrLevel},
    {":csir", kIrLevel},
    {":entry_first", kEntryBlock},
    {":not_entry_first"},
    {":temporal_prof_traces", 0, 10},
    {":single_byte_coverage", kByteCoverage, 12},
    {":instrument_loop_entries", kLoopEntries, 13},
});

bool IsNumber(std::string_view line) {
  return line.starts_with("0x") || ParseNumber<uint64_t>(line).has_value();
}

}  // namespace

absl::StatusOr<std::optional<ProfileHeader>> ReadTextHeader(const Source& source) {
  std::string scratch(std::min<uint64_t>(source.size(), 64 << 10), '\0');
  ASSIGN_OR_RETURN(const std::string_view start, source.Read(0, scratch));
  ProfileHeader header{.form = Form::kText};
  bool has_flags = false;
  std::vector<std::string_view> record;
  for (const absl::string_view each : absl::StrSplit(ToAbsl(start), '\n')) {
    const std::string_view line = Trimmed(ToStd(each));
    if (line.empty() || line.starts_with('#')) continue;
    const auto* flag = std::ranges::find(kFlags, Lowercase(line), &Flag::line);
    if (flag != kFlags.end() && record.empty()) {
      header.instrumentation |= flag->instrumentation;
      header.version = std::max(header.version, flag->version);
      has_flags = true;
    } else {
      record.push_back(line);
      if (record.size() == 3) break;
    }
  }
  const bool has_record = record.size() == 3 && IsNumber(record[1]) && IsNumber(record[2]);
  if (!has_flags && !has_record) return std::nullopt;

  // llvm-profdata would take a number that is cut short.
  ASSIGN_OR_RETURN(const std::string_view last,
                   source.Read(source.size() - 1, {scratch.data(), 1}));
  if (last == "\n") return header;
  return AtOffset(source.name(), source.size(),
                  DataLoss("the profile is cut off in its last line, which has no line end"));
}

}  // namespace perfkit::profraw
