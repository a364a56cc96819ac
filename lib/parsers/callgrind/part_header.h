// The "key: value" lines that come before a part's costs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// A line split at the colon or equals sign after its first word.
struct KeyedLine {
  static std::optional<KeyedLine> Split(std::string_view line);

  std::string key;  // In lower case.
  char separator;
  std::string_view value;
};

// Whether only a file of this format would have such a line.
bool IsKnownHeader(const KeyedLine& line);

// Cachegrind writes a command's line ends as they are, so its lines can look like any other. This
// is the number of the "events:" line that truly follows it, or 0 in a file that is not
// Cachegrind's.
uint64_t LineAfterCachegrindCommand(const Source& source, const ReadOptions& options);

class PartHeader {
 public:
  explicit PartHeader(std::string source) { part_.source = std::move(source); }

  // Valgrind writes the line ends in a command or a region's name as they are. True if `line` is
  // more of such a text, and has been taken. `is_in_command` is by LineAfterCachegrindCommand.
  bool Continue(std::string_view line, bool is_in_command);

  // Unknown keys are ignored.
  absl::Status Take(const KeyedLine& line);

  // A part with all but its costs. What belongs to the whole file stays for the next.
  CostPart TakePart();

  const std::vector<std::string>& events() const { return events_; }
  size_t position_count() const { return position_count_; }
  bool is_from_callgrind() const { return IsFromCallgrind(part_); }
  bool is_from_xdebug() const { return part_.creator.starts_with("xdebug"); }
  // Whether Callgrind or Cachegrind wrote the file. They keep to more rules than the format has.
  bool IsFromValgrind() const;

 private:
  enum class Text : uint8_t { kNone, kCommand, kTrigger };

  bool NamesNoWriter() const { return part_.creator.empty() && !has_version_; }
  bool EndsOpenText(const KeyedLine& line) const;
  absl::Status TakeEvents(std::string_view value);
  void TakeDescription(std::string_view value);

  CostPart part_;
  std::vector<std::string> events_;
  size_t position_count_ = 1;
  bool has_positions_ = false;  // In this part.
  bool has_version_ = false;
  Text open_text_ = Text::kNone;
};

}  // namespace perfkit::callgrind
