#include "parsers/callgrind/recognition.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "parsers/callgrind/file_parser.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/run_folder.h"
#include "parsers/formats.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {
namespace callgrind {
namespace {

namespace fs = std::filesystem;

bool Has(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

bool HoldsOutput(const fs::path& folder, const ReadOptions& options) {
  if (Exists(folder / kRecordName) || Exists(folder / kUnfinishedName)) return true;
  const auto files = ListFiles(folder, Depth::kTopLevel);
  return files.ok() && std::ranges::any_of(*files, [&](const fs::path& file) {
           return PeekAtContent(file, options) == Content::kCosts;
         });
}

}  // namespace

bool StartsAsProfile(std::string_view head, const Source& source) {
  const std::string text = Lowercase(WithoutByteOrderMark(head));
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

}  // namespace callgrind

bool IsCallgrindOutput(const CostInput& input, const ReadOptions& options) {
  const auto* path = std::get_if<std::filesystem::path>(&input);
  if (path != nullptr && IsFolder(*path)) return callgrind::HoldsOutput(*path, options);
  const Content content = PeekAtContent(input, options);
  return content == Content::kCosts || content == Content::kSavedCosts;
}

}  // namespace perfkit
