// How every reader treats its input.
#pragma once

#include <cstddef>
#include <filesystem>

#include "perfkit/base/limits.h"
#include "perfkit/base/monitor.h"

namespace perfkit {

struct ReadOptions {
  // Keep what precedes broken framing and report the rest as a diagnostic, instead of failing.
  bool recover = false;
  Limits limits;
  // Where large compressed or piped input is unpacked, into a file that never has a name.
  std::filesystem::path temporary_directory = "/tmp";
  // The most that read one self-profile, or the files of one merge. 0 means one per processor.
  // Where several profiles are read at once, each gets one.
  size_t threads = 0;
  Monitor monitor;
};

}  // namespace perfkit
