#include "parsers/callgrind/body_parser.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "parsers/callgrind/cost_line.h"

namespace perfkit::callgrind {
namespace {

// The keys of a part's body have at most 7 letters, so each is one integer to switch on.
constexpr uint64_t Key(std::string_view letters) {
  uint64_t key = 0;
  for (const char letter : letters) key = (key << 8) | static_cast<unsigned char>(letter);
  return key;
}

}  // namespace

absl::Status CutOff(std::string_view sign) {
  return DataLoss("the profile is cut off: ", sign,
                  " (a full disk, a limit on file size or SIGKILL does this)");
}

BodyParser::BodyParser(LineReader& lines, ProfileBuilder& profile, uint64_t file_bytes)
    : lines_(&lines),
      profile_(&profile),
      part_(file_bytes),
      objects_(profile),
      files_(profile),
      functions_(profile),
      unknown_(profile.Name("???")),
      object_(profile.Name("")),
      home_file_(unknown_),
      file_(unknown_),
      name_(unknown_) {}

void BodyParser::Start(const PartHeader& header) {
  event_count_ = header.events().size();
  position_count_ = header.position_count();
  is_strict_ = header.IsFromValgrind();
  can_be_difference_ = !header.is_from_callgrind();
  files_.RequireDefinitions(is_strict_);
  functions_.RequireDefinitions(is_strict_);
  part_.Start(event_count_);
}

absl::StatusOr<std::optional<KeyedLine>> BodyParser::ParseToHeaderLine() {
  LineReader& lines = *lines_;
  for (bool has_line = true; has_line; has_line = lines.Next()) {
    const std::string_view line = Unindented(lines.line());
    if (StartsCostLine(*line.data()) && !self_.empty()) {
      if (!AddCostLine(line, self_)) return BadCounts();
    } else {
      RETURN_IF_ERROR(ParseLine(line));
      if (header_line_) [[unlikely]]
        break;
    }
    if (self_.empty()) continue;
    const CostRun run = AddCostLines(lines.ahead(), position_count_, self_);
    lines.Skip(run.bytes, run.lines);
    if (run.is_bad && lines.Next()) return BadCounts();
  }
  return std::exchange(header_line_, std::nullopt);
}

absl::StatusOr<Costs> BodyParser::ParseTotals(std::string_view counts) const {
  Costs totals(event_count_);
  if (AddCounts(Unindented(counts).data(), totals) == nullptr) return BadCounts();
  return totals;
}

absl::Status BodyParser::Finish(CostPart& part) {
  self_ = {};
  return part_.Finish(part);
}

inline absl::Status BodyParser::ParseLine(std::string_view line) {
  uint64_t key = 0;
  const char* at = line.data();
  for (; *at >= 'a' && *at <= 'z' && at - line.data() < 8; ++at) key = (key << 8) | *at;
  if (*at == '=') [[likely]]
    return ParseAssignment(key, line.substr(at + 1 - line.data()));

  if (Trimmed(line).empty() || line.starts_with('#')) return absl::OkStatus();
  if (StartsCostLine(line.front())) return ParseFirstCostLine(line);
  std::optional<KeyedLine> keyed = KeyedLine::Split(line);
  if (!keyed) return DataLoss("this line is not of the Callgrind format");
  if (keyed->separator == '=') return ParseAssignment(Key(keyed->key), keyed->value);
  header_line_ = std::move(keyed);
  return absl::OkStatus();
}

inline absl::Status BodyParser::ParseAssignment(uint64_t key, std::string_view value) {
  switch (key) {
    case Key("calls"): return ParseCalls(value);
    case Key("ob"): return objects_.Resolve(value, object_);
    case Key("cob"): return objects_.Resolve(value, callee_object_.emplace());
    case Key("fl"):
      RETURN_IF_ERROR(files_.Resolve(value, home_file_));
      file_ = home_file_;
      return absl::OkStatus();
    case Key("fi"):
    case Key("fe"): return files_.Resolve(value, file_);
    case Key("cfi"):
    case Key("cfl"): return files_.Resolve(value, callee_file_.emplace());
    case Key("fn"): return NameFunction(value);
    case Key("cfn"): return functions_.Resolve(value, callee_name_.emplace());
    case Key("jfi"): return files_.Define(value);
    case Key("jfn"): return functions_.Define(value);
    default: return absl::OkStatus();
  }
}

inline absl::Status BodyParser::NameFunction(std::string_view text) {
  RETURN_IF_ERROR(functions_.Resolve(text, name_));
  file_ = home_file_;
  self_ = {};
  // The format lets its file and object follow, or nothing at all.
  return is_strict_ ? EnterFunction() : absl::OkStatus();
}

inline absl::Status BodyParser::EnterFunction() {
  ASSIGN_OR_RETURN(const uint32_t function, profile_->Function(object_, home_file_, name_));
  part_.Enter(function);
  self_ = part_.SelfCosts();
  return absl::OkStatus();
}

absl::Status BodyParser::ParseFirstCostLine(std::string_view line) {
  if (is_strict_) return DataLoss("there is no 'fn=' line before this cost");
  RETURN_IF_ERROR(EnterFunction());
  return AddCostLine(line, self_) ? absl::OkStatus() : BadCounts();
}

// The line after "calls=" holds the cost of the calls, not the caller's own.
inline absl::Status BodyParser::ParseCalls(std::string_view value) {
  value = Unindented(value);
  const std::optional<uint64_t> count =
      ParseCount({value.begin(), std::ranges::find_if(value, IsBlank)});
  if (!count) return DataLoss("'calls=' must be followed by a count");
  if (self_.empty() || !callee_name_) {
    if (is_strict_) return DataLoss("'calls=' must follow 'fn=' and 'cfn='");
    if (self_.empty()) RETURN_IF_ERROR(EnterFunction());
  }
  ASSIGN_OR_RETURN(const uint32_t callee, profile_->Function(callee_object_.value_or(object_),
                                                             callee_file_.value_or(file_),
                                                             callee_name_.value_or(unknown_)));
  callee_object_ = callee_file_ = std::nullopt;
  std::string_view line;
  for (; line.empty() || line.front() == '#'; line = Unindented(lines_->line())) {
    if (!lines_->Next()) return CutOff("it ends inside a call");
  }
  if (!StartsCostLine(line.front())) return DataLoss("expected the cost of the call");
  const auto row = part_.AddCalls(callee, *count);
  self_ = part_.SelfCosts();
  return AddCostLine(line, row) ? absl::OkStatus() : BadCounts();
}

inline bool BodyParser::AddCostLine(std::string_view line, std::span<uint64_t> row) const {
  return AddCounts(SkipWords(line.data(), position_count_), row) != nullptr;
}

absl::Status BodyParser::BadCounts() const {
  const std::string_view line = Unindented(lines_->line());
  const std::string_view counts(SkipWords(line.data(), position_count_), line.end());
  if (can_be_difference_ &&
      (counts.starts_with('-') || counts.find(" -") != std::string_view::npos)) {
    return FailedPrecondition(
        "a count is negative, so this is a difference of two profiles, as cg_diff "
        "writes; compare the two profiles themselves");
  }
  return DataLoss("expected at most ", Counted(event_count_, "count"),
                  " here, each a whole number whose sums fit in 64 bits");
}

}  // namespace perfkit::callgrind
