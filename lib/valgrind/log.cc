#include "valgrind/log.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "base/text/text.h"
#include "base/text/utf8.h"

namespace perfkit::valgrind {
namespace {

constexpr size_t kMostRemarks = 40;

constexpr auto kNotices = std::to_array<std::string_view>(
    {"For interactive control", "L3 cache found", " LL cache: ", "as position"});

constexpr auto kCrashes =
    std::to_array<std::string_view>({"(SIGILL)", "(SIGSEGV)", "(SIGBUS)", "(SIGFPE)", "(SIGABRT)",
                                     "(SIGTRAP)", "(SIGSYS)", "(SIGXCPU)", "(SIGXFSZ)"});

struct KnownComplaint {
  std::string_view complaint;
  std::string_view advice;
};

constexpr auto kKnownComplaints = std::to_array<KnownComplaint>({
    {"Possibly corrupted debuginfo",
     "Valgrind 3.19 cannot read clang's DWARF 5: build with -gdwarf-4, or use a newer "
     "Valgrind"},
    {"Unrecognised instruction",
     "Valgrind cannot run every instruction, and none of AVX-512: build for an older CPU, such as "
     "x86-64-v3, and not for the native one"},
});

bool Has(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

bool HasAny(std::string_view text, const auto& pieces) {
  return std::ranges::any_of(pieces, [&](std::string_view piece) { return Has(text, piece); });
}

// Most lines start with "==PID==" or "--PID--".
std::string_view Untagged(std::string_view line) {
  const bool is_tagged = line.starts_with("==") || line.starts_with("--");
  const size_t end = is_tagged ? line.find(line.substr(0, 2), 2) : std::string_view::npos;
  return Trimmed(end == std::string_view::npos ? line : line.substr(end + 2));
}

bool StartsFinalCounts(std::string_view line) {
  return line.starts_with("Events  ") || (line.starts_with("I ") && Has(line, " refs:"));
}

}  // namespace

Log::Log(std::string_view text) : loads_program_(Has(text, kNotices.front())) {
  constexpr std::string_view kCommand = "Command: ";
  bool is_in_banner = Has(text, "Parent PID: ");
  for (const absl::string_view piece : absl::StrSplit(ToAbsl(text), '\n')) {
    const std::string_view line = Untagged(ToStd(piece));
    if (is_in_banner) {
      if (line.starts_with(kCommand)) command_ = ToValidUtf8(line.substr(kCommand.size()));
      is_in_banner = !line.starts_with("Parent PID: ");
    } else if (StartsFinalCounts(line)) {
      break;
    } else if (!line.empty() && !HasAny(line, kNotices)) {
      TakeRemark(ToValidUtf8(line));
    }
  }
}

void Log::TakeRemark(std::string_view line) {
  const auto known = std::ranges::find_if(
      kKnownComplaints, [&](const KnownComplaint& each) { return Has(line, each.complaint); });
  if (known != kKnownComplaints.end()) advice_ = known->advice;
  if (known != kKnownComplaints.end() || (complaint_.empty() && Has(line, "algrind: "))) {
    complaint_ = line;
  } else if (line.starts_with("Process terminating") && HasAny(line, kCrashes)) {
    crash_ = line;
  } else if (has_crashed() && place_.empty() && line.starts_with("at 0x")) {
    place_ = line;
  }
  if (remarks_.size() < kMostRemarks && std::ranges::count(remarks_, line) == 0) {
    remarks_.emplace_back(line);
  }
}

std::string Log::Reason() const {
  return std::string(Trimmed(Cat(complaint_, " ", crash_, " ", place_)));
}

}  // namespace perfkit::valgrind
