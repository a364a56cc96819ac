// One build's runs of one benchmark, as the work folder keeps them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/text/json_writer.h"
#include "perfkit/pgo/pipeline.h"

namespace perfkit::pgo {

struct BenchmarkRecord {
  std::string subject;  // A fingerprint of the build and the commands.
  std::string sitting;  // The same in two records whose runs were interleaved.
  std::vector<BenchmarkRun> runs;
  bool is_unfinished = false;  // A later try began and did not end, so `runs` are from before it.
};

absl::Status SaveRecord(const BenchmarkRecord& record, const std::filesystem::path& path);
// Nothing if there is no sound record there.
absl::StatusOr<std::optional<BenchmarkRecord>> LoadRecord(const std::filesystem::path& path);

void WriteRuns(JsonWriter& json, const std::vector<BenchmarkRun>& runs);

}  // namespace perfkit::pgo
