#include "parsers/profraw/text_profile.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/io/line_reader.h"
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

// llvm-profdata leads each part of a record with a comment, and those are enough to go by.
class CountReader {
 public:
  // False if the line makes no sense there.
  bool Take(std::string_view line) {
    if (line.starts_with('#') || line.empty()) {
      if (line == "# Func Hash:") counts_.functions.push_back({.symbol = previous_});
      if (line.starts_with("# ValueKind")) has_calls_ = line.ends_with("IndirectCallTarget:");
      part_ = line;
      return true;
    }
    is_context_sensitive_ |= line == ":csir";
    previous_ = line;
    if (counts_.functions.empty()) return true;
    FunctionCounts& function = counts_.functions.back();
    const size_t colon = line.rfind(':');
    const std::optional<uint64_t> number = ParseNumber<uint64_t>(line.substr(colon + 1));
    if (part_ == "# Func Hash:") {
      function.shape = number.value_or(0);
    } else if (part_ == "# Counter Values:") {
      function.counters.push_back(number.value_or(0));
    } else if (part_ == "# NumValueSites:" && has_calls_ && colon != std::string_view::npos) {
      if (!IsSecondCount(function))
        counts_.calls.Add(number.value_or(0), line.starts_with("** External Symbol **:"));
    } else {
      return true;
    }
    return number.has_value();
  }

  ProfileCounts Finish() && {
    std::erase_if(counts_.functions,
                  [&](const FunctionCounts& each) { return IsSecondCount(each); });
    return std::move(counts_);
  }

 private:
  bool IsSecondCount(const FunctionCounts& function) const {
    constexpr uint64_t kContextSensitiveHash = uint64_t{1} << 60;
    return is_context_sensitive_ && (function.shape & kContextSensitiveHash) != 0;
  }

  ProfileCounts counts_;
  std::string part_;
  std::string previous_;
  bool has_calls_ = false;
  bool is_context_sensitive_ = false;
};

}  // namespace

absl::StatusOr<ProfileCounts> ReadTextCounts(const Source& source, const ReadOptions& options) {
  CountReader reader;
  LineReader lines(source, options);
  while (lines.Next()) {
    if (!reader.Take(lines.line()))
      return AtLine(source.name(), lines.number(), DataLoss("a number must stand here"));
  }
  RETURN_IF_ERROR(lines.status());
  return std::move(reader).Finish();
}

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
