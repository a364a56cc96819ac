#include "parsers/callgrind/recognition.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/status.h"
#include "parsers/callgrind/file_parser.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/run_folder.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {
namespace callgrind {
namespace {

namespace fs = std::filesystem;

bool UnpacksToOutput(const Source& source, ReadOptions options) {
  constexpr uint64_t kOneBlock = uint64_t{160} << 10;  // Of any compression.
  std::string scratch(std::min(source.size(), kOneBlock), '\0');
  const auto start = source.Read(0, scratch);
  if (!start.ok()) return false;
  options.recover = true;
  const auto unpacked = Decompress(BorrowBytes(*start), options);
  return unpacked.ok() && StartsAsOutput(*unpacked->source);
}

bool IsOutputFile(const fs::path& path, const ReadOptions& options) {
  const auto source = OpenFile(path, options);
  return source.ok() && UnpacksToOutput(**source, options);
}

bool HoldsOutput(const fs::path& folder, const ReadOptions& options) {
  if (Exists(folder / kRecordName) || Exists(folder / kUnfinishedName)) return true;
  const auto files = ListFiles(folder, Depth::kTopLevel);
  return files.ok() && std::ranges::any_of(*files, [&](const fs::path& file) {
           return IsOutputFile(file, options);
         });
}

}  // namespace

bool StartsAsOutput(const Source& source) {
  std::array<char, 4096> scratch;
  const auto start =
      source.Read(0, std::span(scratch).first(std::min<uint64_t>(scratch.size(), source.size())));
  if (!start.ok()) return false;
  const std::string text = Lowercase(WithoutByteOrderMark(*start));
  for (const absl::string_view piece : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const std::string_view line = Trimmed(ToStd(piece));
    if (line.starts_with("# callgrind format")) return true;
    if (line.starts_with('#')) continue;
    const auto keyed = KeyedLine::Split(line);
    if (!keyed || keyed->separator != ':') return false;
    // Cachegrind has no mark of its own, and its command can run over many lines.
    if (keyed->key == "events" || keyed->key == "positions") return true;
    if (keyed->key == "creator" && keyed->value.find("grind") != std::string::npos) return true;
    if (keyed->key == "desc" && keyed->value.find(" cache:") != std::string::npos) return true;
    if (keyed->key != "cmd") continue;
    if (text.find("\nevents:") != std::string::npos) return true;
    if (text.find('\n', text.find("cmd:")) == std::string::npos) return true;
    if (LineAfterCachegrindCommand(source, {}) != 0) return true;
  }
  return false;
}

}  // namespace callgrind

bool IsCallgrindOutput(const CostInput& input, const ReadOptions& options) {
  if (const auto* source = std::get_if<SharedSource>(&input)) {
    return *source != nullptr && callgrind::UnpacksToOutput(**source, options);
  }
  const auto& path = std::get<std::filesystem::path>(input);
  return IsFolder(path) ? callgrind::HoldsOutput(path, options)
                        : callgrind::IsOutputFile(path, options);
}

}  // namespace perfkit
