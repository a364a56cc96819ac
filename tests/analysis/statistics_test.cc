#include "analysis/compare/statistics.h"

#include <cmath>
#include <map>
#include <random>

#include "base/text/text.h"
#include "perfkit/analysis/diff.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using statistics::EstimatePairedShift;
using statistics::EstimateShift;
using statistics::Shift;
using Values = std::vector<double>;

TEST(Statistics, AnOutlierOnEitherSideChangesNothing) {
  const Shift calm = EstimateShift(Values{98, 99, 100, 101, 103}, Values{118, 119, 120, 121, 123});
  EXPECT_EQ(calm.difference, 20);
  EXPECT_NEAR(*calm.margin, 4.18, 0.01);
  const Shift wild = EstimateShift(Values{98, 99, 100, 101, 900}, Values{1, 119, 120, 121, 122});
  EXPECT_EQ(wild.difference, calm.difference);
  EXPECT_EQ(wild.margin, calm.margin);
}

TEST(Statistics, OneRunASideHasNoMargin) {
  EXPECT_EQ(EstimateShift(Values{1}, Values{2}).margin, std::nullopt);
  EXPECT_EQ(EstimatePairedShift(Values{1}, Values{2}).margin, std::nullopt);
  EXPECT_TRUE(EstimateShift(Values{1}, Values{2, 3}).margin.has_value());
}

TEST(Statistics, TheMarginHoldsTheTruthNineteenTimesInTwentyOrALittleMore) {
  constexpr int kRounds = 3000;
  std::mt19937 random(1);
  std::normal_distribution<double> noise;
  const auto draw = [&](size_t count) {
    Values values(count);
    for (double& value : values) value = noise(random);
    return values;
  };
  const std::vector<statistics::RunCounts> sizes = {{1, 2}, {1, 5}, {2, 2}, {2, 3},  {3, 3},
                                                    {4, 4}, {5, 5}, {2, 8}, {20, 20}};
  for (const auto& [base, change] : sizes) {
    int held = 0;
    int held_in_pairs = 0;
    for (int round = 0; round < kRounds; ++round) {
      held += EstimateShift(draw(base), draw(change)).IsWithinNoise() ? 1 : 0;
      held_in_pairs += EstimatePairedShift(draw(change), draw(change)).IsWithinNoise() ? 1 : 0;
    }
    EXPECT_NEAR(100.0 * held / kRounds, 96.5, 2.5) << base << " against " << change;
    EXPECT_NEAR(100.0 * held_in_pairs / kRounds, 96.5, 2.5) << change << " pairs";
  }
}

// A gate at 5% on five runs a side, with 3% noise and an outlier in one run of ten.
class TimingGate : public testing::TestWithParam<std::pair<double, double>> {
 protected:
  // How many comparisons in a hundred get each verdict.
  std::map<GateVerdict, double> Rates(double slowdown) {
    constexpr int kRounds = 4000;
    std::map<GateVerdict, double> rates;
    for (int round = 0; round < kRounds; ++round) {
      const std::vector<Summary> base = Runs(1);
      SummaryDiff diff = Ok(DiffRuns(base, Runs(slowdown)));
      EXPECT_OK(diff.Judge({{.limit = 5}}));
      rates[diff.gates.at(0).verdict] += 100.0 / kRounds;
    }
    return rates;
  }

 private:
  std::vector<Summary> Runs(double seconds) {
    std::vector<Summary> runs(5);
    for (Summary& run : runs) {
      const double factor = is_outlier_(random_) ? outlier_(random_) : 1;
      run.total_time = std::llround(1e9 * seconds * noise_(random_) * factor);
    }
    return runs;
  }

  std::mt19937 random_{2};
  std::normal_distribution<double> noise_{1, 0.03};
  std::bernoulli_distribution is_outlier_{0.1};
  std::uniform_real_distribution<double> outlier_{GetParam().first, GetParam().second};
};

TEST_P(TimingGate, RarelyTripsOnEqualPairsAndNearlyAlwaysOnARegression) {
  auto equal = Rates(1);
  auto slower = Rates(1.2);
  for (const auto& [verdict, rate] : equal)
    RecordProperty(Cat("equal ", NameOf(verdict)), Cat(rate));
  for (const auto& [verdict, rate] : slower)
    RecordProperty(Cat("slower ", NameOf(verdict)), Cat(rate));
  EXPECT_LT(equal[GateVerdict::kTripped], 2);
  EXPECT_GT(equal[GateVerdict::kPassed], 20);
  EXPECT_GT(slower[GateVerdict::kTripped], 90);
  EXPECT_LT(slower[GateVerdict::kPassed], 1.5);
}

INSTANTIATE_TEST_SUITE_P(Outliers, TimingGate,
                         testing::Values(std::pair(1.2, 3.0), std::pair(1.4, 1.5),
                                         std::pair(0.4, 0.8)));

}  // namespace
}  // namespace perfkit::test
