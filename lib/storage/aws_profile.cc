#include "storage/aws_profile.h"

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::storage {
namespace {

std::string_view Unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == text.back() &&
                         (text.front() == '"' || text.front() == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// Of a line like [NAME] or [KIND NAME]. AWS's tools quote a name that has blanks.
bool OpensSection(std::string_view line, std::string_view kind, std::string_view name) {
  const std::string_view title = Trimmed(line.substr(1, line.find(']') - 1));
  if (kind == kProfileSection && title == name) return true;
  const size_t blank = title.find_first_of(" \t");
  return blank != std::string_view::npos && title.substr(0, blank) == kind &&
         Unquoted(Trimmed(title.substr(blank))) == name;
}

std::string_view WithoutComment(std::string_view line) {
  for (const std::string_view mark : {" #", " ;", "\t#", "\t;"}) {
    line = line.substr(0, line.find(mark));
  }
  line = Trimmed(line);
  return line.starts_with('#') || line.starts_with(';') ? "" : line;
}

}  // namespace

absl::StatusOr<std::optional<AwsSettings>> ReadAwsSection(const std::filesystem::path& file,
                                                          std::string_view kind,
                                                          std::string_view name) {
  if (!Exists(file)) return std::nullopt;
  ASSIGN_OR_RETURN(const SharedSource source, OpenFile(file));
  ASSIGN_OR_RETURN(const std::string text, ReadText(*source, {}));

  std::optional<AwsSettings> settings;
  bool is_wanted = false;
  std::string parent;  // A setting without a value, for the lines that are indented further.
  size_t parent_indent = 0;
  uint64_t number = 0;
  for (const absl::string_view raw : absl::StrSplit(text, '\n')) {
    ++number;
    const std::string_view line = WithoutComment(ToStd(raw));
    if (line.starts_with('[')) {
      is_wanted = OpensSection(Trimmed(ToStd(raw)), kind, name);
      if (is_wanted && !settings) settings.emplace();
      parent.clear();
    } else if (is_wanted && !line.empty()) {
      const size_t equals = line.find_first_of("=:");
      if (equals == std::string_view::npos) {
        // The line itself may be a secret.
        return AtLine(file.native(), number, DataLoss("expected NAME = VALUE"));
      }
      const size_t indent = raw.find_first_not_of(" \t");
      if (indent <= parent_indent) parent.clear();
      const std::string key = parent + Lowercase(Trimmed(line.substr(0, equals)));
      const std::string_view value = Trimmed(line.substr(equals + 1));
      (*settings)[key] = value;
      if (value.empty() && parent.empty()) {
        parent = key + ".";
        parent_indent = indent;
      }
    }
  }
  return settings;
}

}  // namespace perfkit::storage
