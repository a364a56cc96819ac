// What a scan found in a build's C and C++ files, as JSON. It is several times the size of the
// build's own file, and only `explain` needs it.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/status.h"
#include "model/recorded_build.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::saved {

// Beside the build's own file.
std::filesystem::path ScanFileOf(const RecordedBuild& build);

absl::Status WriteScans(const std::vector<SourceFile>& files, Sink& sink);

// Takes plain or compressed input. After an error, `files` are as they were.
absl::Status ReadScans(SharedSource source, const ReadOptions& options,
                       std::vector<SourceFile>& files);

}  // namespace perfkit::saved
