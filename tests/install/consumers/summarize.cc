// Prints a profile's summary as JSON, as a program outside the project would.
#include <perfkit/analysis/summarize.h>
#include <perfkit/config.h>
#include <perfkit/parsers/saved_summary.h>
#include <perfkit/storage/open_store.h>
#include <unistd.h>

#include <iostream>
#include <string>

#if PERFKIT_HAS_DRIVERS
#include <perfkit/process/process.h>
#endif

namespace {

absl::Status PrintSummary(const std::string& name) {
  // This and RunProcess are called so that linking needs every library that perfkit uses.
  const auto source =
      perfkit::IsUrl(name) ? perfkit::OpenObject(name, {}, {}) : perfkit::OpenFile(name);
  if (!source.ok()) return source.status();
#if PERFKIT_HAS_DRIVERS
  const auto outcome = perfkit::RunProcess({.arguments = {"/bin/true"}}, {});
  if (!outcome.ok()) return outcome.status();
#endif

  const auto profile = perfkit::Profile::Read(*source);
  if (!profile.ok()) return profile.status();
  const auto summary = perfkit::Summarize(*profile);
  if (!summary.ok()) return summary.status();
  perfkit::DescriptorSink out(STDOUT_FILENO, "standard output");
  return perfkit::WriteSummaryJson(*summary, out);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const absl::Status status = PrintSummary(argv[1]);
  if (!status.ok()) std::cerr << status << '\n';
  return status.ok() ? 0 : 1;
}
