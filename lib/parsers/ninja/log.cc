#include "parsers/ninja/log.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/io/line_reader.h"
#include "base/status.h"
#include "base/text/utf8.h"

namespace perfkit::ninja {
namespace {

constexpr std::string_view kHeader = "# ninja log v";
constexpr uint64_t kOldestVersion = 5;
constexpr uint64_t kNewestVersion = 7;

absl::StatusOr<uint64_t> VersionIn(std::string_view line) {
  if (!line.starts_with(kHeader)) return DataLoss("this is not ninja's log");
  const auto version = ParseNumber<uint64_t>(Trimmed(line.substr(kHeader.size())));
  if (version >= kOldestVersion && version <= kNewestVersion) return *version;
  return FailedPrecondition("only versions ", kOldestVersion, " to ", kNewestVersion,
                            " of ninja's log can be read");
}

// Also gives the hash of its command.
absl::StatusOr<LoggedRun> RunIn(std::string_view line, std::string& hash) {
  constexpr uint64_t kMillisecond = 1'000'000;
  constexpr uint64_t kLongest = uint64_t{100} * 3'600'000;
  // Windows counts from another epoch, in other units.
  constexpr int64_t kYear2001 = 1'000'000'000'000'000'000;
  const std::vector<std::string> fields = absl::StrSplit(ToAbsl(line), '\t');
  const absl::Status malformed =
      DataLoss("this is not a start, an end, a time, an output and a hash, with tabs between");
  if (fields.size() != 5) return malformed;
  const auto start = ParseNumber<uint64_t>(fields[0]);
  const auto end = ParseNumber<uint64_t>(fields[1]);
  const auto stamp = ParseNumber<int64_t>(fields[2]);
  if (!start || !end || !stamp || fields[3].empty()) return malformed;
  if (*start > *end || *end >= kLongest)
    return DataLoss("a command must end after it starts, and within 100 hours");
  hash = fields[4];
  return LoggedRun{.outputs = {ToValidUtf8(fields[3])},
                   .start = *start * kMillisecond,
                   .end = *end * kMillisecond,
                   .stamp = static_cast<uint64_t>(*stamp < kYear2001 ? 0 : *stamp)};
}

}  // namespace

bool StartsAsLog(std::string_view head, const Source& /*source*/) {
  return WithoutByteOrderMark(head).starts_with(kHeader);
}

absl::StatusOr<Log> ReadLog(const Source& source, const ReadOptions& options) {
  Log log;
  std::string last_hash;
  LineReader lines(source, options);
  const auto add = [&](std::string_view line) -> absl::Status {
    if (log.version == 0) {
      ASSIGN_OR_RETURN(log.version, VersionIn(line));
      return absl::OkStatus();
    }
    std::string hash;
    ASSIGN_OR_RETURN(LoggedRun run, RunIn(line, hash));
    // A command has a line for each of its outputs.
    LoggedRun* last = log.runs.empty() ? nullptr : &log.runs.back();
    if (last != nullptr && hash == last_hash && run.start == last->start && run.end == last->end &&
        run.outputs.front() != last->outputs.front()) {
      last->outputs.push_back(run.outputs.front());
    } else {
      log.runs.push_back(std::move(run));
    }
    last_hash = std::move(hash);
    return absl::OkStatus();
  };
  while (lines.Next()) {
    const absl::Status added = Trimmed(lines.line()).empty() ? absl::OkStatus() : add(lines.line());
    // ninja may be writing the last line.
    if (!lines.is_unterminated() || log.version == 0)
      RETURN_IF_ERROR(AtLine(source.name(), lines.number(), added));
  }
  RETURN_IF_ERROR(lines.status());
  return log;
}

}  // namespace perfkit::ninja
