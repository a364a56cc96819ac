// The fold on made-up profiles, for what real programs do not readily produce.

#include "parsers/profraw/fold.h"

#include <numeric>
#include <random>
#include <utility>

#include "parsers/profraw/profile_header.h"
#include "parsers/profraw/raw_profile.h"
#include "support/status.h"

namespace perfkit::profraw {
namespace {

using test::Fails;
using test::Ok;
using Targets = std::vector<std::pair<uint64_t, uint64_t>>;  // Addresses and counts.

// A profile of version 10. Each function has one counter, and the first has one call site.
struct Made {
  std::vector<uint64_t> addresses = {0x1000, 0x1100};
  uint64_t count = 1;
  Targets targets;
  uint64_t load_address = 0;
  uint64_t hash = 7;

  std::string Bytes() const {
    std::string bytes;
    const auto words = [&](std::initializer_list<uint64_t> each) {
      for (const uint64_t word : each) AppendLittleEndian(bytes, word);
    };
    const uint64_t size = addresses.size();
    words({kRawMagic, 10 | kIrLevel, 0, size, 0, size, 0, 0, 0, 8, 0, 0, load_address, 0, 0, 2});
    for (uint64_t index = 0; index < size; ++index) {
      const uint64_t sites = index == 0 ? uint64_t{1} << 32 : 0;
      words({index, hash, 8 * index - 64 * index, 0, addresses[index], 0, 1 | sites, 0});
    }
    for (uint64_t index = 0; index < size; ++index) words({count});
    words({0, (24 + 16 * targets.size()) | uint64_t{1} << 32, uint64_t{1} << 32, targets.size()});
    for (const auto& [address, calls] : targets) words({address, calls});
    return bytes;
  }
};

std::vector<std::string> Folded(const std::vector<Made>& runs) {
  Fold fold;
  for (const Made& run : runs) EXPECT_TRUE(Ok(fold.Add(*OwnBytes(run.Bytes()), 0)));
  std::vector<std::string> sums;
  for (FoldedProfile& sum : fold.Drain()) sums.push_back(std::move(sum.bytes));
  return sums;
}

TEST(FoldTest, TranslatesCallTargetsThroughEachFilesOwnAddresses) {
  // The second function lies in a library, which moves by itself.
  const Made first{.addresses = {0x1000, 0x9000}, .targets = {{0x1000, 1}, {0x9000, 2}, {0x77, 4}}};
  const Made second{.addresses = {0x3000, 0x8000},
                    .targets = {{0x8000, 10}, {0x3000, 20}, {0xb000, 40}},
                    .load_address = 0x2000};
  const Made sum{
      .addresses = first.addresses, .count = 2, .targets = {{0, 44}, {0x1000, 21}, {0x9000, 12}}};
  EXPECT_EQ(Folded({first, second}), std::vector{sum.Bytes()});
}

TEST(FoldTest, KeepsBinariesApartThatDifferOnlyInARecord) {
  EXPECT_EQ(Folded({{}, {.hash = 8}, {}}),
            (std::vector{Made{.count = 2}.Bytes(), Made{.hash = 8}.Bytes()}));
}

TEST(FoldTest, CutsASiteToItsCommonestValuesOnlyAtTheEnd) {
  Made run;
  run.addresses.resize(256);
  std::iota(run.addresses.begin(), run.addresses.end(), 1);
  std::vector<Made> runs(4, run);
  Made sum = run;
  sum.count = runs.size();
  sum.targets = {{256, 3}};
  for (uint64_t address = 1; address <= 255; ++address) runs[0].targets.emplace_back(address, 2);
  for (uint64_t address = 1; address <= 254; ++address) sum.targets.emplace_back(address, 2);
  for (size_t index = 1; index < runs.size(); ++index) runs[index].targets = {{256, 1}};
  EXPECT_EQ(Folded(runs), std::vector{sum.Bytes()});
}

TEST(FoldTest, StartsAnotherSumBeforeACounterGrowsTooLarge) {
  constexpr uint64_t kLimit = uint64_t{1} << 56;
  const Made half{.count = kLimit / 2};
  EXPECT_EQ(Folded({half, half, half}), (std::vector{Made{.count = kLimit}.Bytes(), half.Bytes()}));
  EXPECT_TRUE(Fails(Fold().Add(*OwnBytes(Made{.count = kLimit + 1}.Bytes()), 0),
                    absl::StatusCode::kDataLoss, "2^56"));
}

TEST(FoldTest, AddsNothingOfAFileThatIsCutAnywhere) {
  const std::string one = Made{.targets = {{0x1000, 1}}}.Bytes();
  const std::string two = one + one;
  Fold fold;
  for (size_t size = 1; size < two.size(); ++size) {
    if (size == one.size()) continue;
    EXPECT_TRUE(Fails(fold.Add(*OwnBytes(two.substr(0, size), "a.profraw"), 0),
                      absl::StatusCode::kDataLoss, "a.profraw"))
        << size;
  }
  EXPECT_TRUE(fold.Drain().empty());
}

TEST(FoldTest, WhatItAcceptsOfDamagedFilesFoldsAgainToTheSame) {
  std::mt19937 random(6);
  const std::string sound = Made{.targets = {{0x1000, 1}, {0x1100, 5}}}.Bytes();
  size_t accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = sound;
    for (int flips = 0; flips < 2; ++flips)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    Fold fold;
    if (!fold.Add(*BorrowBytes(bytes), 0).value_or(false)) continue;
    ++accepted;
    const std::string sum = fold.Drain().front().bytes;
    ASSERT_TRUE(Ok(fold.Add(*BorrowBytes(sum), 0)));
    ASSERT_EQ(fold.Drain().front().bytes, sum);
  }
  EXPECT_GT(accepted, 100U);
}

TEST(FoldTest, AsksToBeDrainedBeforeMemoryGrowsWithTheNumberOfBinaries) {
  Fold fold;
  uint64_t added = 0;
  while (!fold.is_full() && added < 1000)
    ASSERT_OK(fold.Add(*OwnBytes(Made{.hash = ++added}.Bytes()), 0));
  EXPECT_LT(added, 1000U);
  EXPECT_EQ(fold.Drain().size(), added);
  EXPECT_FALSE(fold.is_full());
}

}  // namespace
}  // namespace perfkit::profraw
