// How every reader treats its input.
#pragma once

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
  Monitor monitor;
};

}  // namespace perfkit
