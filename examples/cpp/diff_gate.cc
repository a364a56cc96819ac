// Prints what changed as Markdown, and exits with 3 if the build got more than 5% slower.
//
//   diff_gate BASE CHANGE

#include <unistd.h>

#include <vector>

#include "fail.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/summarize.h"

int main(int argc, char** argv) {
  if (argc != 3) return Fail(absl::InvalidArgumentError("usage: diff_gate BASE CHANGE"));

  std::vector<perfkit::Summary> sides;
  for (const char* path : {argv[1], argv[2]}) {
    const auto profiles = perfkit::ProfileSet::Open(path);
    if (!profiles.ok()) return Fail(profiles.status());
    const auto summary = perfkit::Summarize(*profiles);
    if (!summary.ok()) return Fail(summary.status());
    sides.push_back(*summary);
  }
  const auto diff = perfkit::Diff(sides[0], sides[1], {.top = 10});
  if (!diff.ok()) return Fail(diff.status());

  perfkit::DescriptorSink out(STDOUT_FILENO, "standard output");
  const absl::Status written =
      perfkit::WriteDocument(perfkit::Describe(*diff), {.format = perfkit::Format::kMarkdown}, out);
  if (!written.ok()) return Fail(written);
  const auto tripped = diff->GrewMoreThan(5);
  if (!tripped.ok()) return Fail(tripped.status());
  return *tripped ? 3 : 0;
}
