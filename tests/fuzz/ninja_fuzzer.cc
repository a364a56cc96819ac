// ninja's files, and all that `explain` makes of them. The input is a log, a NUL, a manifest,
// another NUL, and the list of headers.

#include <filesystem>
#include <fstream>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/text/text.h"
#include "fuzz/checks.h"
#include "parsers/ninja/log.h"
#include "perfkit/analysis/explain.h"

namespace perfkit::fuzz {
namespace {

void CheckLog(std::string_view text) {
  const absl::StatusOr<ninja::Log> log =
      ninja::ReadLog(*BorrowBytes(text), {.limits = kSmallLimits});
  if (!Accepted(log.status())) return;
  size_t runs = 0;
  for (const auto& build :
       ninja::SplitIntoBuilds(*log, [](auto& name) { return name.size() % 2 == 0; })) {
    Require(!build.runs.empty());
    runs += build.runs.size();
  }
  Require(runs == log->runs.size(), "each run is in one build");
}

}  // namespace

void TestOneInput(std::string_view input) {
  std::vector<std::string> parts = absl::StrSplit(ToAbsl(input), absl::MaxSplits('\0', 2));
  CheckLog(parts[0]);
  // A manifest must not make this read the machine's files.
  parts.resize(3);
  if (parts[1].find("include") != std::string::npos ||
      parts[1].find("subninja") != std::string::npos)
    return;

  static const TemporaryFolder folder =
      Must(TemporaryFolder::CreateIn(std::filesystem::temp_directory_path()));
  size_t part = 0;
  for (const char* name : {".ninja_log", "build.ninja", ".ninja_deps"}) {
    Must(RemoveAll(folder.path() / name));
    if (const std::string& bytes = parts[part++]; !bytes.empty())
      std::ofstream(folder.path() / name) << bytes;
  }
  const auto set = ProfileSet::Open(folder.path(), {.limits = {.document_bytes = 1 << 20}});
  if (absl::IsNotFound(set.status()) || !Accepted(set.status()) || set->builds().empty()) return;
  for (const bool clean : {false, true}) {
    const Explanation explanation = Must(Explain(*set, {.clean = clean}));
    Require(!explanation.critical_path.empty());
    WrittenJson([&](Sink& sink) { return WriteExplanationJson(explanation, sink); });
  }
}

}  // namespace perfkit::fuzz
