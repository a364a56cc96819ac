// Reads the traces of clang's -ftime-trace and lld's --time-trace into the event store.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::clang {

// The key that `record` adds to a trace, for the command line that the format lacks.
inline constexpr std::string_view kCommandKey = "perfkit_command";

// Other programs write Chrome's trace format too, and theirs do not count. `head` is in UTF-8.
bool StartsAsTrace(std::string_view head, const Source& source);

// Without kCommandKey, the metadata's command is "PROGRAM -c SOURCE " or just "PROGRAM ".
absl::StatusOr<Profile> ReadTrace(const Decompressed& input, const ReadOptions& options);

}  // namespace perfkit::clang
