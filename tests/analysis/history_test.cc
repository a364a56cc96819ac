// Steps, drifts and margins, on seeded series.

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>

#include "analysis/history/margins.h"
#include "analysis/history/moves.h"
#include "analysis/history/order.h"

namespace perfkit::history {
namespace {

using testing::ElementsAre;

enum class Noise : uint8_t { kExact, kNormal, kSpikes, kTwoModes };
constexpr std::array kNoises = {Noise::kExact, Noise::kNormal, Noise::kSpikes, Noise::kTwoModes};

class Seeded : public testing::Test {
 protected:
  double Between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  double Factor(Noise noise) {
    const double normal = std::normal_distribution(0.0, 1.0)(random_);
    switch (noise) {
      case Noise::kExact: return 1;
      case Noise::kNormal: return 1 + (0.01 * normal);
      case Noise::kSpikes:
        return (1 + (0.005 * normal)) * (Between(0, 1) < 0.05 ? Between(1.1, 1.3) : 1);
      default: return (1 + (0.003 * normal)) * (Between(0, 1) < 0.5 ? 1.03 : 1);
    }
  }

  std::vector<double> Series(Noise noise, size_t count,
                             const std::function<double(size_t)>& level) {
    std::vector<double> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = 1000 * level(i) * Factor(noise);
    return values;
  }

  static double Flat(size_t /*commit*/) { return 1; }

 private:
  std::mt19937_64 random_{7};  // NOLINT(bugprone-random-generator-seed)
};

constexpr size_t kSeriesOfEach = 60;

TEST_F(Seeded, StepsArePlacedWithinTwoCommits) {
  size_t placed = 0;
  for (size_t i = 0; i < 4 * kSeriesOfEach; ++i) {
    const auto at = static_cast<size_t>(Between(15, 105));
    const double size = Between(1.02, 1.12);
    const auto values =
        Series(kNoises.at(i % 4), 120, [&](size_t commit) { return commit < at ? 1 : size; });
    const std::vector<Move> moves = FindMoves(values, false, 1);
    const bool is_one_step = moves.size() == 1 && !moves[0].is_drift;
    if (is_one_step && moves[0].first + 2 >= at && moves[0].first <= at + 2) ++placed;
  }
  EXPECT_GE(placed, 4 * kSeriesOfEach * 95 / 100);
}

TEST_F(Seeded, ADriftIsOneFinding) {
  size_t noticed = 0;
  for (size_t i = 0; i < 4 * kSeriesOfEach; ++i) {
    const auto values =
        Series(kNoises.at(i % 4), 120, [](size_t commit) { return std::pow(1.0015, commit); });
    const std::vector<Move> moves = FindMoves(values, false, 1);
    const bool is_one_drift = moves.size() == 1 && moves[0].is_drift;
    if (is_one_drift && std::abs((moves[0].after / moves[0].before) - 1.195) < 0.03) ++noticed;
  }
  EXPECT_GE(noticed, 4 * kSeriesOfEach * 95 / 100);
}

TEST_F(Seeded, NoiseAloneIsNoFinding) {
  size_t alarms = 0;
  for (size_t i = 0; i < 4 * kSeriesOfEach; ++i)
    alarms += FindMoves(Series(kNoises.at(i % 4), 120, Flat), false, 1).size();
  EXPECT_LE(alarms, 4 * kSeriesOfEach / 60);
}

TEST_F(Seeded, ManyUnchangedSeriesSeldomTripAndARegressionDoes) {
  constexpr size_t kCommits = 40;
  for (const Noise noise : {Noise::kNormal, Noise::kSpikes, Noise::kTwoModes}) {
    size_t trips = 0;
    for (size_t commit = 0; commit < kCommits; ++commit) {
      std::vector<Past> pasts(200);
      for (Past& past : pasts) past.values = Series(noise, 60, Flat);
      const std::vector<Expectation> expected = Expect(pasts);
      const bool tripped = std::ranges::any_of(expected, [&](const Expectation& each) {
        return (1000 * Factor(noise)) - each.value > *each.margin;
      });
      if (tripped) ++trips;
      EXPECT_TRUE(noise != Noise::kNormal || *expected[0].margin < 90) << *expected[0].margin;
    }
    EXPECT_LE(trips, kCommits / 20);
  }
}

std::vector<std::string> Found(const std::vector<double>& values, bool is_exact = true) {
  std::vector<std::string> found;
  for (const Move& move : FindMoves(values, is_exact, 1)) {
    found.push_back((move.is_drift ? "drift " : "step ") + std::to_string(move.base) + ".." +
                    std::to_string(move.last));
  }
  return found;
}

TEST(Moves, ExactCountsKeepEveryRealStep) {
  EXPECT_THAT(Found({100, 103}), ElementsAre("step 0..1"));
  EXPECT_THAT(Found({100, 100, 100, 110, 100, 100, 100}), ElementsAre("step 2..3", "step 3..4"));
  EXPECT_THAT(Found({100, 100, 100, 100.5, 100.5, 100.5}), ElementsAre());
  EXPECT_THAT(Found({0, 0, 0, 5, 5, 5}), ElementsAre("step 2..3"));
  EXPECT_THAT(Found({100, 100, 100, 110, 100, 100, 100}, false), ElementsAre());
}

TEST(Moves, AStepInsideADriftLeavesItWhole) {
  std::vector<double> values = {1e6};
  for (size_t commit = 1; commit < 40; ++commit) {
    const double creep = commit >= 10 ? 1.005 : 1;
    values.push_back(values.back() * (commit == 25 ? 1.03 : creep));
  }
  EXPECT_THAT(Found(values), ElementsAre("drift 9..39", "step 24..25"));
}

TEST(Margins, TheRealChangesOfExactCountsAreNoNoise) {
  const std::vector<Past> pasts = {{{100, 101, 101, 103, 104, 104, 110, 111, 112, 112}, true},
                                   {{5, 5}, true}};
  const std::vector<Expectation> expected = Expect(pasts);
  EXPECT_EQ(expected[0].value, 112);
  EXPECT_EQ(expected[0].margin, 0);
  EXPECT_EQ(expected[1].margin, std::nullopt);
}

TEST_F(Seeded, ARegressionThatLandedIsTheNewBase) {
  const std::vector<Past> pasts = {
      {Series(Noise::kNormal, 40, [](size_t commit) { return commit < 39 ? 1 : 1.2; })}};
  EXPECT_EQ(Expect(pasts)[0].value, pasts[0].values.back());
}

TEST(CommitOrder, ParentsOutrankClocks) {
  const CommitOrder order({{"1", "c", {"b"}, "", 5},
                           {"2", "a", {}, "", 9},
                           {"3", "b", {"a"}, "", 5},
                           {"4", "d", {"x"}, "", 10},
                           {"5", "loop", {"loop"}, "", 11}});
  std::string ids;
  for (const History::Commit& commit : order.commits()) ids += commit.id;
  EXPECT_EQ(ids, "abcdloop");
}

}  // namespace
}  // namespace perfkit::history
