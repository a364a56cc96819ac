#include "base/threads/read_ahead.h"

#include <string>
#include <thread>

#include "support/status.h"

namespace perfkit::test {
namespace {

constexpr size_t kOffset = 8;
constexpr size_t kRecordBytes = 24;
constexpr size_t kRecords = 200'001;

std::string NumberedBytes() {
  std::string bytes(kOffset + (kRecords * kRecordBytes), '\0');
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
  return bytes;
}

TEST(ScanBlocks, HandsOverEachRecordOnceAndInOrderWhateverTheThreads) {
  const std::string bytes = NumberedBytes();
  const std::thread::id caller = std::this_thread::get_id();
  for (const bool backwards : {false, true}) {
    for (const size_t threads : {1, 2, 50}) {
      std::string seen;
      const auto use = [&](std::string_view block, uint64_t first) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_EQ(block.size() % kRecordBytes, 0);
        EXPECT_TRUE(bytes.compare(kOffset + (first * kRecordBytes), block.size(), block) == 0);
        seen.insert(backwards ? 0 : seen.size(), block);
        return absl::OkStatus();
      };
      const BlockScan scan{"reading", kOffset, kRecords, kRecordBytes, backwards, threads};
      ASSERT_OK(ScanBlocks(*BorrowBytes(bytes), scan, {}, use));
      EXPECT_TRUE(seen == bytes.substr(kOffset));
    }
  }
}

TEST(ScanBlocks, UsesEveryBlockBeforeOneThatCannotBeRead) {
  const std::string bytes = NumberedBytes();
  const SharedSource cut = BorrowBytes(std::string_view(bytes).substr(0, bytes.size() - 1));
  const auto used_with = [&](size_t threads) {
    size_t used = 0;
    const auto use = [&](std::string_view block, uint64_t /*first*/) {
      used += block.size();
      return absl::OkStatus();
    };
    const BlockScan scan{"reading", kOffset, kRecords, kRecordBytes, false, threads};
    EXPECT_FALSE(ScanBlocks(*cut, scan, {}, use).ok());
    return used;
  };
  EXPECT_GT(used_with(1), bytes.size() * 9 / 10);
  EXPECT_EQ(used_with(4), used_with(1));
}

}  // namespace
}  // namespace perfkit::test
