#include "parsers/callgrind/file_parser.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/line_reader.h"
#include "base/status.h"
#include "parsers/callgrind/cost_line.h"
#include "parsers/callgrind/name_table.h"
#include "parsers/callgrind/part_builder.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/base/quantity.h"

namespace perfkit::callgrind {
namespace {

// The keys of a part's body have at most 7 letters, so each is one integer to switch on.
constexpr uint64_t Key(std::string_view letters) {
  uint64_t key = 0;
  for (const char letter : letters) key = (key << 8) | static_cast<unsigned char>(letter);
  return key;
}

std::string_view Unindented(std::string_view line) {
  while (IsBlank(*line.data())) line.remove_prefix(1);
  return line;
}

absl::Status CutOff(std::string_view sign) {
  return DataLoss("the profile is cut off: ", sign,
                  " (a full disk, a limit on file size or SIGKILL does this)");
}

bool IsAllZeros(std::string_view counts) {
  return Trimmed(counts).find_first_not_of("0 ") == std::string_view::npos;
}

// Valgrind ends each part with its totals, and leaves out nothing else either, so its files are
// held to that and a cut one is known. Other profilers get all the freedom that the format gives.
class FileParser {
 public:
  FileParser(const Source& source, const ReadOptions& options, ProfileBuilder& profile)
      : path_(source.name()),
        lines_(source, options),
        profile_(&profile),
        first_part_(profile.parts().size()),
        header_(source.name()),
        command_end_(LineAfterCachegrindCommand(source, options)),
        body_(source.size()),
        objects_(profile),
        files_(profile),
        functions_(profile),
        unknown_(profile.Name("???")),
        object_(profile.Name("")),
        home_file_(unknown_),
        file_(unknown_),
        name_(unknown_) {}

  absl::Status Parse() {
    const absl::Status status = ParseLines();
    RETURN_IF_ERROR(lines_.status());
    if (lines_.number() == 1 && lines_.line().find('\r') != std::string_view::npos) {
      return InFile(path_, DataLoss("its lines end in CR alone; save it with LF or CRLF"));
    }
    if (absl::IsDataLoss(status) && lines_.is_unterminated()) {
      return AtLine(path_, lines_.number(), CutOff("it ends inside this line"));
    }
    return AtLine(path_, lines_.number(), status.ok() ? CheckEnd() : status);
  }

  void KeepBrokenPartIfAlone() {
    if (is_in_body_ && profile_->parts().size() == first_part_) ClosePart(nullptr).IgnoreError();
  }

 private:
  absl::Status ParseLines() {
    while (lines_.Next()) {
      const std::string_view line = Unindented(lines_.line());
      if (StartsCostLine(*line.data()) && !self_.empty()) {
        if (!AddCostLine(line, self_)) return BadCounts();
      } else {
        RETURN_IF_ERROR(is_in_body_ ? ParseInBody(line) : ParseOutsideBody(line));
      }
      if (self_.empty()) continue;
      const CostRun run = AddCostLines(lines_.ahead(), position_count_, self_);
      lines_.Skip(run.bytes, run.lines);
      if (run.is_bad && lines_.Next()) return BadCounts();
    }
    return absl::OkStatus();
  }

  bool AddCostLine(std::string_view line, std::span<uint64_t> row) const {
    return AddCounts(SkipWords(line.data(), position_count_), row) != nullptr;
  }

  absl::Status BadCounts() const {
    const std::string_view line = Unindented(lines_.line());
    const std::string_view counts(SkipWords(line.data(), position_count_), line.end());
    if (!header_.is_from_callgrind() &&
        (counts.starts_with('-') || counts.find(" -") != std::string_view::npos)) {
      return DataLoss(
          "a count is negative, so this is a difference of two profiles, as cg_diff "
          "writes; compare the two profiles themselves");
    }
    return DataLoss("expected at most ", Counted(header_.events().size(), "count"),
                    " here, each a whole number whose sums fit in 64 bits");
  }

  absl::Status ParseOutsideBody(std::string_view line) {
    if (header_.Continue(line, lines_.number() < command_end_)) return absl::OkStatus();
    if (Trimmed(line).empty() || line.starts_with('#')) return absl::OkStatus();
    const auto keyed = KeyedLine::Split(line);
    if (!keyed || keyed->separator != ':') {
      RETURN_IF_ERROR(OpenBody());
      return ParseInBody(line);
    }
    if (keyed->key != "totals") return ParseHeaderLine(*keyed);
    if (header_.IsFromValgrind() || IsAllZeros(keyed->value)) {
      RETURN_IF_ERROR(OpenBody());
      return CloseWithTotals(keyed->value);
    }
    early_totals_ = Cat(keyed->value, "\n");
    return absl::OkStatus();
  }

  // Callgrind's "summary:" comes first and can be wrong. Cachegrind's comes last, as its totals.
  // Any other may come anywhere, and take in costs that have no line.
  absl::Status ParseHeaderLine(const KeyedLine& line) {
    const bool is_summary = line.key == "summary";
    has_summary_ |= is_summary;
    has_open_header_ |= !is_summary || is_strict_;
    ends_in_zero_summary_ = is_summary && IsAllZeros(line.value);
    return header_.Take(line);
  }

  absl::Status ParseHeaderLineInBody(const KeyedLine& line) {
    if (line.key == "totals" || (line.key == "summary" && is_strict_)) {
      return CloseWithTotals(line.value);
    }
    if (IsKnownHeader(line) || line.key == "cmd") {
      if (is_strict_) return CutOff("the part before this line has no totals");
      RETURN_IF_ERROR(CloseWithoutTotals());
    } else if (line.key != "summary") {
      return absl::OkStatus();
    }
    return ParseHeaderLine(line);
  }

  absl::Status OpenBody() {
    if (header_.events().empty()) return DataLoss("there is no 'events:' line before the costs");
    is_in_body_ = true;
    is_strict_ = header_.IsFromValgrind();
    files_.RequireDefinitions(is_strict_);
    functions_.RequireDefinitions(is_strict_);
    body_.Start(header_.events().size());
    position_count_ = header_.position_count();
    return absl::OkStatus();
  }

  absl::Status ParseInBody(std::string_view line) {
    uint64_t key = 0;
    const char* at = line.data();
    for (; *at >= 'a' && *at <= 'z' && at - line.data() < 8; ++at) key = (key << 8) | *at;
    if (*at == '=') [[likely]]
      return ParseAssignment(key, line.substr(at + 1 - line.data()));

    if (Trimmed(line).empty() || line.starts_with('#')) return absl::OkStatus();
    if (StartsCostLine(line.front())) return ParseFirstCostLine(line);
    const auto keyed = KeyedLine::Split(line);
    if (!keyed) return DataLoss("this line is not of the Callgrind format");
    if (keyed->separator == '=') return ParseAssignment(Key(keyed->key), keyed->value);
    return ParseHeaderLineInBody(*keyed);
  }

  absl::Status ParseAssignment(uint64_t key, std::string_view value) {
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

  absl::Status NameFunction(std::string_view text) {
    RETURN_IF_ERROR(functions_.Resolve(text, name_));
    file_ = home_file_;
    self_ = {};
    // The format lets its file and object follow, or nothing at all.
    return is_strict_ ? EnterFunction() : absl::OkStatus();
  }

  absl::Status EnterFunction() {
    ASSIGN_OR_RETURN(const uint32_t function, profile_->Function(object_, home_file_, name_));
    body_.Enter(function);
    self_ = body_.SelfCosts();
    return absl::OkStatus();
  }

  absl::Status ParseFirstCostLine(std::string_view line) {
    if (is_strict_) return DataLoss("there is no 'fn=' line before this cost");
    RETURN_IF_ERROR(EnterFunction());
    return AddCostLine(line, self_) ? absl::OkStatus() : BadCounts();
  }

  // The line after "calls=" holds the cost of the calls, not the caller's own.
  absl::Status ParseCalls(std::string_view value) {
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
    for (; line.empty() || line.front() == '#'; line = Unindented(lines_.line())) {
      if (!lines_.Next()) return CutOff("it ends inside a call");
    }
    if (!StartsCostLine(line.front())) return DataLoss("expected the cost of the call");
    const auto row = body_.AddCalls(callee, *count);
    self_ = body_.SelfCosts();
    return AddCostLine(line, row) ? absl::OkStatus() : BadCounts();
  }

  absl::Status CloseWithTotals(std::string_view value) {
    Costs stated(header_.events().size());
    if (AddCounts(Unindented(value).data(), stated) == nullptr) return BadCounts();
    return ClosePart(&stated);
  }

  absl::Status CloseWithoutTotals() {
    return early_totals_.empty() ? ClosePart(nullptr) : CloseWithTotals(early_totals_);
  }

  absl::Status ClosePart(const Costs* stated_totals) {
    // Kept aside, so that `recover` can still have the part if its totals are wrong.
    if (!closing_) {
      closing_ = header_.TakePart();
      closing_status_ = body_.Finish(*closing_);
    }
    RETURN_IF_ERROR(closing_status_);
    if (stated_totals != nullptr) RETURN_IF_ERROR(Verify(*stated_totals, closing_->totals));
    is_in_body_ = false;
    self_ = {};
    has_open_header_ = false;
    early_totals_.clear();
    return profile_->AddPart(*std::exchange(closing_, std::nullopt), header_.events());
  }

  absl::Status Verify(const Costs& stated, const Costs& summed) const {
    const size_t event = std::ranges::mismatch(stated, summed).in1 - stated.begin();
    if (event == stated.size()) return absl::OkStatus();
    return DataLoss("the total of ", header_.events()[event], " is given as ",
                    FormatCount(stated[event]), ", but the costs add up to ",
                    FormatCount(summed[event]));
  }

  absl::Status CheckEnd() {
    if (!is_in_body_ && has_open_header_ && ends_in_zero_summary_ && !header_.is_from_callgrind()) {
      RETURN_IF_ERROR(OpenBody());  // Cachegrind counted nothing.
      RETURN_IF_ERROR(ClosePart(nullptr));
    }
    if (header_.is_from_xdebug() && !has_summary_) return CutOff("it lacks Xdebug's last line");
    if (is_in_body_ && !is_strict_) RETURN_IF_ERROR(CloseWithoutTotals());
    const auto parts = std::span(profile_->parts()).subspan(first_part_);
    if (is_in_body_ || has_open_header_ || parts.empty())
      return CutOff(is_in_body_ ? "its last part has no totals" : "its last part has no costs");
    // A single part may be one of several files, but combined dumps end with the program.
    if (parts.front().part != parts.back().part && !CanBeLast(parts.back())) {
      return CutOff("it lacks the part for the end of the program");
    }
    return absl::OkStatus();
  }

  std::string path_;
  LineReader lines_;
  ProfileBuilder* profile_;
  size_t first_part_;

  PartHeader header_;
  uint64_t command_end_;
  bool is_strict_ = false;
  bool has_open_header_ = false;
  bool has_summary_ = false;
  std::string early_totals_;  // From a "totals:" line in the header, with its line end.
  bool ends_in_zero_summary_ = false;
  size_t position_count_ = 1;
  bool is_in_body_ = false;
  PartBuilder body_;
  std::optional<CostPart> closing_;
  absl::Status closing_status_;

  NameTable objects_;
  NameTable files_;
  NameTable functions_;
  uint32_t unknown_;
  uint32_t object_;
  uint32_t home_file_;
  uint32_t file_;  // Differs from `home_file_` in inlined code.
  uint32_t name_;
  std::span<uint64_t> self_;  // Empty until the function is entered.
  std::optional<uint32_t> callee_object_;
  std::optional<uint32_t> callee_file_;
  std::optional<uint32_t> callee_name_;
};

}  // namespace

absl::Status ParseFile(const Source& source, const ReadOptions& options, ProfileBuilder& profile) {
  FileParser parser(source, options, profile);
  absl::Status status = parser.Parse();
  if (options.recover && absl::IsDataLoss(status)) parser.KeepBrokenPartIfAlone();
  return status;
}

}  // namespace perfkit::callgrind
