// Results saved as JSON: summaries, aggregates, and the records of Valgrind runs.

#include <filesystem>
#include <fstream>

#include "base/io/files.h"
#include "fuzz/checks.h"
#include "fuzz/results.h"
#include "parsers/callgrind/run_folder.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/parsers/callgrind.h"
#include "perfkit/parsers/saved_summary.h"

namespace perfkit::fuzz {
namespace {

void TestAsRunRecord(std::string_view input) {
  static const TemporaryFolder folder =
      Must(TemporaryFolder::CreateIn(std::filesystem::temp_directory_path()));
  std::ofstream(folder.path() / "callgrind.out") << "events: Ir\nfn=main\n1 5\ntotals: 5\n";
  std::ofstream(folder.path() / callgrind::kRecordName) << input;
  // The record may name a file that is not there, so any error will do.
  if (const auto profile = ReadCallgrind({folder.path()}); profile.ok()) CheckCosts(*profile);
}

void CheckAsMembersOfASet(const SharedSource& source, const Summary& summary) {
  ProfileSet twice;
  twice.Add(source);
  twice.Add(source);
  const absl::StatusOr<Summary> sum = Summarize(twice, {.by = summary.grouping, .threads = 1});
  if (Accepted(sum.status())) Require(sum->total_time >= summary.total_time);
}

void TestAsRuns(const SharedSource& source) {
  ProfileSet set({.limits = kSmallLimits});
  set.Add(source);
  const absl::StatusOr<std::vector<Summary>> runs = SummarizeRuns(set, {.threads = 1});
  if (!Accepted(runs.status())) return;
  // The runs may differ in unit or grouping, and the gate may be refused.
  absl::StatusOr<SummaryDiff> diff = DiffRuns(*runs, *runs);
  if (!diff.ok() || !diff->Judge({{.limit = 0}}).ok()) return;
  Require(VerdictOf(diff->gates) != GateVerdict::kTripped, "runs are slower than themselves");
  WrittenJson([&](Sink& sink) { return WriteDiffJson(*diff, sink); });
}

}  // namespace

void TestOneInput(std::string_view input) {
  if (input.find("\"valgrind\"") != std::string_view::npos) TestAsRunRecord(input);

  const SharedSource source = BorrowBytes(input);
  TestAsRuns(source);
  const absl::StatusOr<Summary> summary = ReadSummaryJson(source, {.limits = kSmallLimits});
  if (!Accepted(summary.status())) return;
  CheckSummary(*summary);
  CheckAsMembersOfASet(source, *summary);
}

}  // namespace perfkit::fuzz
