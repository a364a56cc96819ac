#include "parsers/callgrind/recognition.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "parsers/callgrind/file_parser.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/run_folder.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {
namespace callgrind {
namespace {

namespace fs = std::filesystem;

bool Has(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

// `text` is the start of `source`, in lower case.
bool StartsAsProfile(std::string_view text, const Source& source) {
  for (const absl::string_view piece :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    const std::string_view line = Trimmed(ToStd(piece));
    if (line.starts_with("# callgrind format")) return true;
    if (line.starts_with('#')) continue;
    const auto keyed = KeyedLine::Split(line);
    if (!keyed || keyed->separator != ':') return false;
    // Cachegrind has no mark of its own, and its command can run over many lines.
    if (keyed->key == "events" || keyed->key == "positions") return true;
    if (keyed->key == "creator" && Has(keyed->value, "grind")) return true;
    if (keyed->key == "desc" && Has(keyed->value, " cache:")) return true;
    if (keyed->key != "cmd") continue;
    if (Has(text, "\nevents:")) return true;
    if (text.find('\n', text.find("cmd:")) == std::string::npos) return true;
    if (LineAfterCachegrindCommand(source, {}) != 0) return true;
  }
  return false;
}

// kOther for what cannot be read, which reading it then explains.
Content PackedContentOf(const Source& source, ReadOptions options) {
  constexpr uint64_t kOneBlock = uint64_t{160} << 10;  // Of any compression.
  std::string scratch(std::min(source.size(), kOneBlock), '\0');
  const auto start = source.Read(0, scratch);
  if (!start.ok()) return Content::kOther;
  options.recover = true;
  const auto unpacked = Decompress(BorrowBytes(*start), options);
  return unpacked.ok() ? ContentOf(*unpacked->source).value_or(Content::kOther) : Content::kOther;
}

Content ContentOfFile(const fs::path& path, const ReadOptions& options) {
  const auto source = OpenFile(path, options);
  return source.ok() ? PackedContentOf(**source, options) : Content::kOther;
}

bool HoldsOutput(const fs::path& folder, const ReadOptions& options) {
  if (Exists(folder / kRecordName) || Exists(folder / kUnfinishedName)) return true;
  const auto files = ListFiles(folder, Depth::kTopLevel);
  return files.ok() && std::ranges::any_of(*files, [&](const fs::path& file) {
           return ContentOfFile(file, options) == Content::kProfile;
         });
}

}  // namespace

absl::StatusOr<Content> ContentOf(const Source& source) {
  constexpr uint64_t kLongestHeader = uint64_t{32} << 10;
  std::string scratch(std::min(source.size(), kLongestHeader), '\0');
  ASSIGN_OR_RETURN(const std::string_view start, source.Read(0, scratch));
  const std::string text = Lowercase(WithoutByteOrderMark(start));
  // ReadText takes UTF-16 too.
  const std::string json = StartsAsUtf16(start) ? Utf16ToUtf8(start) : text;
  if (Trimmed(WithoutByteOrderMark(json)).starts_with('{')) {
    return Has(json, "\"estimated_cycles\"") ? Content::kSavedReport : Content::kOtherJson;
  }
  return StartsAsProfile(text, source) ? Content::kProfile : Content::kOther;
}

}  // namespace callgrind

bool IsCallgrindOutput(const CostInput& input, const ReadOptions& options) {
  using callgrind::Content;
  Content content = Content::kOther;
  if (const auto* path = std::get_if<std::filesystem::path>(&input)) {
    if (IsFolder(*path)) return callgrind::HoldsOutput(*path, options);
    content = callgrind::ContentOfFile(*path, options);
  } else if (const auto& source = std::get<SharedSource>(input)) {
    content = callgrind::PackedContentOf(*source, options);
  }
  return content == Content::kProfile || content == Content::kSavedReport;
}

}  // namespace perfkit
