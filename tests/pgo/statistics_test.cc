#include "pgo/pipeline/statistics.h"

#include <cmath>
#include <random>

#include "support/status.h"

namespace perfkit::pgo {
namespace {

TEST(SpeedupTest, PairsCancelDriftThatHidesTheGainOtherwise) {
  const std::vector<uint64_t> baseline = {1210, 2390, 3610};
  const std::vector<uint64_t> optimized = {1000, 2000, 3000};
  const Speedup paired = EstimateSpeedup(baseline, optimized, true);
  EXPECT_NEAR(paired.ratio, 1.2028, 1e-4);
  EXPECT_NEAR(*paired.low, 1.1842, 1e-3);
  EXPECT_NEAR(*paired.high, 1.2216, 1e-3);
  EXPECT_FALSE(paired.within_noise);
  EXPECT_TRUE(EstimateSpeedup(baseline, optimized, false).within_noise);
}

TEST(SpeedupTest, AnOutlierDoesNotHideAGain) {
  for (const bool paired : {true, false}) {
    const Speedup speedup =
        EstimateSpeedup({1200, 1210, 1190, 1205, 1195}, {1000, 1005, 3000, 995, 1002}, paired);
    EXPECT_FALSE(speedup.within_noise);
    EXPECT_NEAR(speedup.median_ratio, 1.2, 0.005);
    EXPECT_GT(*speedup.median_low, 1.15);
    EXPECT_NEAR(speedup.ratio, 0.9629, 1e-3);
  }
}

TEST(SpeedupTest, OneRunGivesNoInterval) {
  const Speedup speedup = EstimateSpeedup({200}, {100}, true);
  EXPECT_NEAR(speedup.ratio, 2, 1e-9);
  EXPECT_FALSE(speedup.low);
  EXPECT_TRUE(speedup.within_noise);
}

TEST(SpeedupTest, TheIntervalHoldsTheTruthNineteenTimesInTwenty) {
  std::mt19937 random(6);
  std::lognormal_distribution<double> time(std::log(1e9), 0.05);
  for (const size_t runs : {3, 21}) {
    int held = 0;
    for (int round = 0; round < 2000; ++round) {
      std::vector<uint64_t> baseline(runs);
      std::vector<uint64_t> optimized(runs);
      for (uint64_t& each : baseline) each = static_cast<uint64_t>(1.1 * time(random));
      for (uint64_t& each : optimized) each = static_cast<uint64_t>(time(random));
      const Speedup speedup = EstimateSpeedup(baseline, optimized, true);
      held += *speedup.low <= 1.1 && 1.1 <= *speedup.high ? 1 : 0;
    }
    EXPECT_NEAR(held, 1900, 35) << runs;
  }
}

}  // namespace
}  // namespace perfkit::pgo
