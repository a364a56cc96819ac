#include "parsers/callgrind/file_parser.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/line_reader.h"
#include "base/status.h"
#include "parsers/callgrind/cost_line.h"
#include "parsers/callgrind/part_builder.h"
#include "parsers/callgrind/part_header.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/base/quantity.h"

namespace perfkit::callgrind {
namespace {

// From the numbers in "(7) name" to results of ProfileBuilder::Name. They last for the whole file.
using NameTable = absl::flat_hash_map<uint64_t, uint32_t>;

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

class FileParser {
 public:
  FileParser(const Source& source, const ReadOptions& options, ProfileBuilder& profile)
      : name_(source.name()),
        lines_(source, options),
        profile_(&profile),
        first_part_(profile.parts().size()),
        header_(source.name()),
        command_end_(LineAfterCachegrindCommand(source, options)),
        body_(source.size()),
        object_(profile.Name("")),
        home_file_(profile.Name("???")),
        file_(home_file_) {}

  absl::Status Parse() {
    const absl::Status status = ParseLines();
    RETURN_IF_ERROR(lines_.status());
    if (lines_.number() == 1 && lines_.line().find('\r') != std::string_view::npos) {
      return InFile(name_, DataLoss("its lines end in CR alone; save it with LF or CRLF"));
    }
    if (absl::IsDataLoss(status) && lines_.is_unterminated()) {
      return AtLine(name_, lines_.number(), CutOff("it ends inside this line"));
    }
    return AtLine(name_, lines_.number(), status.ok() ? CheckEnd() : status);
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
      if (run.is_bad) return BadCounts();
    }
    return absl::OkStatus();
  }

  bool AddCostLine(std::string_view line, std::span<uint64_t> row) const {
    return AddCounts(SkipWords(line.data(), position_count_), row) != nullptr;
  }

  absl::Status BadCounts() const {
    return DataLoss("expected at most ", Counted(header_.events().size(), "count"),
                    " here, each a whole number whose sums fit in 64 bits");
  }

  absl::Status ParseOutsideBody(std::string_view line) {
    if (header_.Continue(line, lines_.number() < command_end_)) return absl::OkStatus();
    if (Trimmed(line).empty() || line.starts_with('#')) return absl::OkStatus();
    const auto keyed = KeyedLine::Split(line);
    // Callgrind's "summary:" comes first and can be wrong. Cachegrind's comes last, as its totals.
    if (keyed && keyed->separator == ':' && keyed->key != "totals") {
      has_open_header_ = true;
      ends_in_zero_summary_ =
          keyed->key == "summary" &&
          Trimmed(keyed->value).find_first_not_of("0 ") == std::string_view::npos;
      return header_.Take(*keyed);
    }
    RETURN_IF_ERROR(OpenBody());
    return ParseInBody(line);
  }

  absl::Status OpenBody() {
    if (header_.events().empty()) return DataLoss("there is no 'events:' line before the costs");
    is_in_body_ = true;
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
    if (StartsCostLine(line.front())) return DataLoss("there is no 'fn=' line before this cost");
    const auto keyed = KeyedLine::Split(line);
    if (!keyed) return DataLoss("this line is not of the Callgrind format");
    if (keyed->separator == '=') return ParseAssignment(Key(keyed->key), keyed->value);
    if (keyed->key == "totals" || keyed->key == "summary") return CloseWithTotals(keyed->value);
    return IsKnownHeader(*keyed) ? CutOff("the part before this line has no totals")
                                 : absl::OkStatus();
  }

  absl::Status ParseAssignment(uint64_t key, std::string_view value) {
    switch (key) {
      case Key("calls"): return ParseCalls(value);
      case Key("ob"): return Resolve(objects_, value, object_);
      case Key("cob"): return Resolve(objects_, value, callee_object_.emplace());
      case Key("fl"):
        RETURN_IF_ERROR(Resolve(files_, value, home_file_));
        file_ = home_file_;
        return absl::OkStatus();
      case Key("fi"):
      case Key("fe"): return Resolve(files_, value, file_);
      case Key("cfi"):
      case Key("cfl"): return Resolve(files_, value, callee_file_.emplace());
      case Key("fn"): return EnterFunction(value);
      case Key("cfn"): return Resolve(functions_, value, callee_name_.emplace());
      case Key("jfi"): return DefineOnly(files_, value);
      case Key("jfn"): return DefineOnly(functions_, value);
      default: return absl::OkStatus();
    }
  }

  // `text` is "name", "(7) name" or "(7)". "(below main)" is a name.
  absl::Status Resolve(NameTable& table, std::string_view text, uint32_t& name) {
    const size_t close = text.starts_with('(') ? text.find(')') : std::string_view::npos;
    const auto id = close == std::string_view::npos
                        ? std::nullopt
                        : ParseNumber<uint64_t>(text.substr(1, close - 1));
    if (id) text.remove_prefix(close + 1);
    while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
    if (!id || !text.empty()) {
      name = profile_->Name(text);
      if (id) table[*id] = name;
      return absl::OkStatus();
    }
    const auto found = table.find(*id);
    if (found == table.end()) return DataLoss("the name (", *id, ") has not been defined");
    name = found->second;
    return absl::OkStatus();
  }

  absl::Status DefineOnly(NameTable& table, std::string_view text) {
    uint32_t unused = 0;
    return text.starts_with('(') ? Resolve(table, text, unused) : absl::OkStatus();
  }

  absl::Status EnterFunction(std::string_view text) {
    uint32_t name = 0;
    RETURN_IF_ERROR(Resolve(functions_, text, name));
    ASSIGN_OR_RETURN(const uint32_t function, profile_->Function(object_, home_file_, name));
    body_.Enter(function);
    self_ = body_.SelfCosts();
    file_ = home_file_;
    return absl::OkStatus();
  }

  // The line after "calls=" holds the cost of the calls, not the caller's own.
  absl::Status ParseCalls(std::string_view value) {
    value = Unindented(value);
    const std::optional<uint64_t> count =
        ParseCount({value.begin(), std::ranges::find_if(value, IsBlank)});
    if (!count) return DataLoss("'calls=' must be followed by a count");
    if (self_.empty() || !callee_name_) return DataLoss("'calls=' must follow 'fn=' and 'cfn='");
    ASSIGN_OR_RETURN(const uint32_t callee,
                     profile_->Function(callee_object_.value_or(object_),
                                        callee_file_.value_or(file_), *callee_name_));
    callee_object_ = callee_file_ = std::nullopt;
    std::string_view line;
    for (; line.empty(); line = Unindented(lines_.line())) {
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
    const auto parts = std::span(profile_->parts()).subspan(first_part_);
    if (is_in_body_ || has_open_header_ || parts.empty())
      return CutOff("its last part has no totals");
    // A single part may be one of several files, but combined dumps end with the program.
    if (parts.front().part != parts.back().part && !CanBeLast(parts.back())) {
      return CutOff("it lacks the part for the end of the program");
    }
    return absl::OkStatus();
  }

  std::string name_;
  LineReader lines_;
  ProfileBuilder* profile_;
  size_t first_part_;

  PartHeader header_;
  uint64_t command_end_;
  bool has_open_header_ = false;
  bool ends_in_zero_summary_ = false;
  size_t position_count_ = 1;
  bool is_in_body_ = false;
  PartBuilder body_;
  std::optional<CostPart> closing_;
  absl::Status closing_status_;

  NameTable objects_;
  NameTable files_;
  NameTable functions_;
  uint32_t object_;
  uint32_t home_file_;
  uint32_t file_;             // Differs from `home_file_` in inlined code.
  std::span<uint64_t> self_;  // Empty outside a function.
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
