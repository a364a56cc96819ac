// Prints what changed as Markdown, and exits with 3 if the build got more than 5% slower.
//
//   diff_gate BASE CHANGE

#include <unistd.h>

#include <utility>
#include <vector>

#include "fail.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/result.h"
#include "perfkit/analysis/summarize.h"

int main(int argc, char** argv) {
  if (argc != 3) return Fail(absl::InvalidArgumentError("usage: diff_gate BASE CHANGE"));

  std::vector<std::vector<perfkit::Summary>> sides;
  for (const char* path : {argv[1], argv[2]}) {
    const auto profiles = perfkit::ProfileSet::Open(path);
    if (!profiles.ok()) return Fail(profiles.status());
    const auto runs = perfkit::SummarizeRuns(*profiles);
    if (!runs.ok()) return Fail(runs.status());
    sides.push_back(*runs);
  }
  auto diff = perfkit::DiffRuns(sides[0], sides[1], {.top = 10});
  if (!diff.ok()) return Fail(diff.status());
  if (const absl::Status judged = diff->Judge({{.limit = 5}}); !judged.ok()) return Fail(judged);

  const perfkit::Result result = perfkit::ToResult(*std::move(diff));
  perfkit::DescriptorSink out(STDOUT_FILENO, "standard output");
  const absl::Status written = result.Write({.format = perfkit::Format::kMarkdown}, out);
  if (!written.ok()) return Fail(written);
  return result.verdict() == perfkit::GateVerdict::kTripped ? 3 : 0;
}
