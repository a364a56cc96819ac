#include "valgrind/file_keeper.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/status.h"

namespace perfkit::valgrind {
namespace {

namespace fs = std::filesystem;

struct FreshFile {
  fs::file_time_type written;
  fs::path path;
  OutputName name;
};

absl::StatusOr<std::vector<FreshFile>> FreshFilesIn(const fs::path& output) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, NamesIn(output));
  std::vector<FreshFile> files;
  for (const std::string& name : names) {
    const auto parsed = OutputName::Parse(name);
    if (!parsed || parsed->is_kept || parsed->kind == OutputName::Kind::kLastProfile) continue;
    std::error_code error;
    files.push_back({fs::last_write_time(output / name, error), output / name, *parsed});
  }
  std::ranges::stable_sort(files, {}, &FreshFile::written);
  return files;
}

}  // namespace

// Valgrind writes valgrind.PID.log, PID.out.N and PID.out, the last two with "-THREAD" if asked to.
// The first two are kept as valgrind.PID.N.log and PID.N.out.
std::optional<OutputName> OutputName::Parse(std::string_view name) {
  const std::vector<std::string> words = absl::StrSplit(ToAbsl(name), '.');
  if (words.size() < 2) return std::nullopt;
  const bool is_log = words.front() == "valgrind" && words.back() == "log";
  const auto pid = ParseNumber<uint64_t>(words[is_log ? 1 : 0]);
  if (!pid) return std::nullopt;
  if (is_log) return OutputName{*pid, Kind::kLog, words.size() > 3};
  if (words.size() == 2 && (words[1].starts_with("out") || words[1] == "tgtrace")) {
    return OutputName{*pid, Kind::kLastProfile};
  }
  if (words.size() != 3 || (words[1] != "out" && words[2] != "out")) return std::nullopt;
  return OutputName{*pid, Kind::kDump, words[2] == "out"};
}

absl::Status FileKeeper::Sweep() {
  constexpr std::chrono::milliseconds kQuickestStart{200};
  const auto previous = std::exchange(last_sweep_, std::chrono::steady_clock::now());
  ASSIGN_OR_RETURN(const std::vector<FreshFile> files, FreshFilesIn(output_));
  std::set<uint64_t> with_log;
  std::set<uint64_t> with_first_dump;
  for (const auto& [written, path, name] : files) {
    const std::string kept = Cat(name.pid, ".", absl::Dec(++kept_, absl::kZeroPad4));
    const bool is_log = name.kind == OutputName::Kind::kLog;
    const std::string new_name = is_log ? Cat("valgrind.", kept, ".log") : Cat(kept, ".out");
    RETURN_IF_ERROR(Rename(path, output_ / new_name, Cat("cannot move ", path, " here")));
    if (is_log) with_log.insert(name.pid);
    if (path.extension() == ".1") with_first_dump.insert(name.pid);
  }
  if (std::chrono::steady_clock::now() - previous > kQuickestStart) {
    std::ranges::set_intersection(with_log, with_first_dump,
                                  std::inserter(unwatched_, unwatched_.end()));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::valgrind
