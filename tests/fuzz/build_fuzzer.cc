// The file that `record` keeps of a build, and all that `explain` makes of it. After a NUL,
// the input is the file of its sources.

#include <filesystem>
#include <fstream>

#include "base/io/files.h"
#include "fuzz/checks.h"
#include "parsers/saved/build_file.h"
#include "perfkit/analysis/explain.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  const std::string_view scans = input.substr(std::min(input.find('\0'), input.size() - 1) + 1);
  input = input.substr(0, input.find('\0'));
  absl::StatusOr<RecordedBuild> build =
      saved::ReadBuild(BorrowBytes(input), {.limits = kSmallLimits});
  if (!Accepted(build.status())) return;
  build->run_id = "1";  // It names the file of sources.
  const std::string written =
      WrittenJson([&](Sink& sink) { return saved::WriteBuild(*build, sink); });
  Require(Must(saved::ReadBuild(BorrowBytes(written), {})) == *build);

  static const TemporaryFolder folder =
      Must(TemporaryFolder::CreateIn(std::filesystem::temp_directory_path()));
  std::ofstream(folder.path() / "build-1.json") << written;
  std::ofstream(folder.path() / "sources-1.json") << scans;
  const ProfileSet set = Must(ProfileSet::Open(folder.path()));
  std::vector<ExplainOptions> questions = {{}, {.cores = 7}};
  if (!build->steps.empty()) {
    const std::string& first = build->steps.front().name;
    questions.push_back({.what_if = {{build->steps.back().name, 0.5}}, .without = {first}});
    questions.push_back({.touch = {first}});
  }
  for (const ExplainOptions& options : questions) {
    const absl::StatusOr<Explanation> explained = Explain(set, options);
    // Nothing may be left to build.
    if (!options.without.empty() && absl::IsInvalidArgument(explained.status())) continue;
    const Explanation explanation = Must(explained);
    for (const Explanation::Finding& finding : explanation.findings)
      Require(finding.wall_saving + finding.cpu_saving > 0);
    WrittenJson([&](Sink& sink) { return WriteExplanationJson(explanation, sink); });
    WrittenText(
        [&](Sink& sink) { return WriteDocument(Describe(explanation), {.width = 40}, sink); });
  }
}

}  // namespace perfkit::fuzz
