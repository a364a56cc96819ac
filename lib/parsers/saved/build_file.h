// A RecordedBuild as JSON.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "model/recorded_build.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::saved {

// The key that no other JSON of perfkit's has.
inline constexpr std::string_view kBuildKey = "record_of";

absl::Status WriteBuild(const RecordedBuild& build, Sink& sink);

// Takes plain or compressed input. Every index in the result is in range, and no sum of its times
// overflows.
absl::StatusOr<RecordedBuild> ReadBuild(SharedSource source, const ReadOptions& options);

}  // namespace perfkit::saved
