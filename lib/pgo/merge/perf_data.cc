#include "pgo/merge/perf_data.h"

#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {

namespace fs = std::filesystem;

bool IsPerfData(const Source& file) {
  return HeaderReader(file).Peek(0, 8).value_or("") == "PERFILE2";
}

absl::StatusOr<SharedSource> ConvertPerfData(const Source& file, const MergeOptions& options) {
  if (options.program.empty()) {
    return InvalidArgument(
        "these are perf's samples; name the program or library that they are of with ",
        remedy::With("program"));
  }
  RETURN_IF_ERROR(MachineFault(OpenFile(options.program).status()));
  const ToolFinder finder(options.environment, options.directory, options.read.monitor);
  const absl::StatusOr<InstalledTool> bolt = finder.ChooseNewest(kBolt, options.llvm_bolt);
  RETURN_IF_ERROR(MachineFault(bolt.status()));
  if (!FindProgram(kPerf, options.environment).ok())
    return MachineFault(NotFound("BOLT reads these through perf; to get it: ", HowToGet(kPerf)));

  // A copy, since perf refuses another user's file, and this one may have been compressed.
  ASSIGN_OR_RETURN(const fs::path parent, AbsolutePath(options.read.temporary_directory));
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, TemporaryFolder::CreateIn(parent));
  const fs::path samples = scratch.path() / "perf.data";
  const fs::path profile = scratch.path() / "profile.fdata";
  ASSIGN_OR_RETURN(const auto copy, AtomicFile::Create(samples));
  RETURN_IF_ERROR(Copy(file, *copy, options.read.monitor.Silent()));
  RETURN_IF_ERROR(copy->Commit());

  ASSIGN_OR_RETURN(const std::string events,
                   finder.Capture({std::string(kPerf), "evlist", "-v", "-i", samples}));
  ASSIGN_OR_RETURN(const fs::path program, AbsolutePath(options.program));
  std::vector<std::string> words = {bolt->path, program, "--aggregate-only", "-p", samples,
                                    "-o",       profile};
  if (events.find("BRANCH_STACK") == std::string::npos)
    words.emplace_back(bolt->llvm < 22 ? "-nl" : "-ba");
  const absl::Status converted = finder.Capture(std::move(words)).status();
  if (MessageOf(converted).find("failed to match build-id") != std::string_view::npos)
    return DataLoss("it has no samples of this build of ", options.program,
                    "; it is of another, or the run was too short");
  RETURN_IF_ERROR(converted);
  ASSIGN_OR_RETURN(std::string text, ReadFile(profile));
  return OwnBytes(std::move(text), file.name());
}

}  // namespace perfkit::pgo
