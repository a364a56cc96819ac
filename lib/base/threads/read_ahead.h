// Goes through a source block by block, while other threads read and unpack the next few.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "absl/status/status.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/source.h"

namespace perfkit {

struct BlockScan {
  std::string_view task;  // For progress reports.
  // `record_count` records of `record_bytes` each lie at `offset`. A block holds whole ones.
  uint64_t offset = 0;
  uint64_t record_count = 0;
  size_t record_bytes = 1;
  bool backwards = false;  // The last block comes first.
  size_t threads = 0;      // As for ThreadCount.
};

// Calls `use` on the caller's thread with each block, and the index of its first record.
absl::Status ScanBlocks(const Source& source, const BlockScan& scan, const Monitor& monitor,
                        const std::function<absl::Status(std::string_view, uint64_t)>& use);

}  // namespace perfkit
