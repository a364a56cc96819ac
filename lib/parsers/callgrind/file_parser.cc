#include "parsers/callgrind/file_parser.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/io/line_reader.h"
#include "base/status.h"
#include "parsers/callgrind/body_parser.h"
#include "parsers/callgrind/cost_line.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/base/quantity.h"

namespace perfkit::callgrind {
namespace {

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
        body_(lines_, profile, source.size()) {}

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
      if (!is_in_body_) RETURN_IF_ERROR(ParseOutsideBody(Unindented(lines_.line())));
      if (!is_in_body_) continue;
      ASSIGN_OR_RETURN(const std::optional<KeyedLine> header_line, body_.ParseToHeaderLine());
      if (!header_line) break;
      RETURN_IF_ERROR(ParseHeaderLineInBody(*header_line));
    }
    return absl::OkStatus();
  }

  // A line of the body only opens that.
  absl::Status ParseOutsideBody(std::string_view line) {
    if (header_.Continue(line, lines_.number() < command_end_)) return absl::OkStatus();
    if (Trimmed(line).empty() || line.starts_with('#')) return absl::OkStatus();
    const auto keyed = KeyedLine::Split(line);
    if (!keyed || keyed->separator != ':') return OpenBody();
    if (keyed->key != "totals") return ParseHeaderLine(*keyed);
    if (header_.IsFromValgrind() || IsAllZeros(keyed->value)) return OpenBody();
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
    body_.Start(header_);
    return absl::OkStatus();
  }

  absl::Status CloseWithTotals(std::string_view value) {
    ASSIGN_OR_RETURN(const Costs stated, body_.ParseTotals(value));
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
  bool is_in_body_ = false;
  BodyParser body_;
  std::optional<CostPart> closing_;
  absl::Status closing_status_;
};

}  // namespace

absl::Status ParseFile(const Source& source, const ReadOptions& options, ProfileBuilder& profile) {
  FileParser parser(source, options, profile);
  absl::Status status = parser.Parse();
  if (options.recover && absl::IsDataLoss(status)) parser.KeepBrokenPartIfAlone();
  return status;
}

}  // namespace perfkit::callgrind
