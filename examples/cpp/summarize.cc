// Prints a summary as JSON, as `perfkit summarize --json` does.
//
//   summarize PROFILE_OR_FOLDER

#include "perfkit/analysis/summarize.h"

#include <unistd.h>

#include "fail.h"
#include "perfkit/parsers/saved_summary.h"

int main(int argc, char** argv) {
  if (argc != 2) return Fail(absl::InvalidArgumentError("usage: summarize PROFILE_OR_FOLDER"));

  const auto profiles = perfkit::ProfileSet::Open(argv[1]);
  if (!profiles.ok()) return Fail(profiles.status());
  const auto summary = perfkit::Summarize(*profiles);
  if (!summary.ok()) return Fail(summary.status());

  perfkit::DescriptorSink out(STDOUT_FILENO, "standard output");
  const absl::Status written = perfkit::WriteSummaryJson(*summary, out);
  return written.ok() ? 0 : Fail(written);
}
