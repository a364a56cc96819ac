#include "base/threads/read_ahead.h"

#include <algorithm>

#include "base/io/buffer.h"
#include "base/status.h"
#include "base/threads/parallel.h"
#include "base/threads/slots.h"

namespace perfkit {
namespace {

// Small enough for the processor's second-level cache, and large enough to be worth handing over.
constexpr size_t kBlockBytes = size_t{256} << 10;
// One thread uses all blocks, and cannot keep more readers busy.
constexpr size_t kMostThreads = 4;

struct Block {
  Buffer scratch{kBlockBytes};
  std::string_view bytes;
};

}  // namespace

absl::Status ScanBlocks(const Source& source, const BlockScan& scan, const Monitor& monitor,
                        const std::function<absl::Status(std::string_view, uint64_t)>& use) {
  const uint64_t per_block = kBlockBytes / scan.record_bytes;
  const uint64_t count = (scan.record_count + per_block - 1) / per_block;
  const auto first_record = [&](size_t step) {
    return (scan.backwards ? count - 1 - step : step) * per_block;
  };

  Slots<Block> blocks;
  const auto read = [&](size_t step, size_t /*worker*/) -> absl::Status {
    Block& block = blocks.Of(step);
    const uint64_t records = std::min(per_block, scan.record_count - first_record(step));
    ASSIGN_OR_RETURN(block.bytes,
                     source.Read(scan.offset + (first_record(step) * scan.record_bytes),
                                 block.scratch.UpTo(records * scan.record_bytes)));
    return absl::OkStatus();
  };
  const auto hand_over = [&](size_t step) {
    absl::Status used = use(blocks.Of(step).bytes, first_record(step));
    blocks.Release(step);
    return used;
  };
  return RunInParallel({.task = scan.task,
                        .count = count,
                        .threads = ThreadCountFor(count, scan.threads, kMostThreads),
                        .run = read,
                        .collect = hand_over,
                        .lead = 2},
                       monitor);
}

}  // namespace perfkit
