// BOLT's profiles. The sum guesses each line from the last, so it is checked against a plain one.

#include <map>
#include <optional>
#include <utility>

#include "base/io/line_reader.h"
#include "base/saturating.h"
#include "base/text/text.h"
#include "fuzz/checks.h"
#include "parsers/fdata/fdata_line.h"
#include "parsers/fdata/fdata_sum.h"

namespace perfkit::fuzz {
namespace {

using Totals = std::map<std::string, std::pair<uint64_t, uint64_t>>;

// Adds up the lines of `file` one by one. False if one of them is bad.
bool AddPlainly(const Source& file, const fdata::Header& header, Totals& totals) {
  const ReadOptions options{.limits = kSmallLimits};
  LineReader lines(file, options);
  int header_lines = (header.is_from_bolted ? 1 : 0) + (header.has_samples ? 1 : 0);
  while (lines.Next()) {
    const std::string_view text = Trimmed(lines.line());
    if (text.empty() || header_lines-- > 0) continue;
    const std::optional<fdata::Line> line = fdata::ParseLine(text, header.has_samples);
    if (!line) return false;
    auto& [mispredicts, count] = totals[std::string(line->key)];
    mispredicts = SaturatingAdd(mispredicts, line->counts.mispredicts);
    count = SaturatingAdd(count, line->counts.count);
  }
  return lines.status().ok();
}

}  // namespace

void TestOneInput(std::string_view input) {
  const SharedSource file = BorrowBytes(input);
  const absl::StatusOr<fdata::Header> header = fdata::ReadHeader(*file);
  if (!Accepted(header.status()) || header->is_yaml) return;

  Accepted(fdata::ReadCounts(*file, {.limits = kSmallLimits}).status());

  fdata::Sum sum;
  Totals expected;
  for (int round = 0; round < 2; ++round) {
    const bool added = Accepted(sum.Add(*file, *header, {.limits = kSmallLimits}));
    Require(added == AddPlainly(*file, *header, expected));
    if (!added) return;
  }

  StringSink merged;
  Must(sum.Write(*header, merged));
  Totals written;
  const bool is_readable = AddPlainly(*BorrowBytes(merged.bytes()), *header, written);
  // A doubled count can make its line too long.
  if (input.size() < kSmallLimits.line_bytes / 2) Require(is_readable, merged.bytes());
  Require(!is_readable || written == expected, merged.bytes());
}

}  // namespace perfkit::fuzz
