#include <cstdio>

#include "station.h"

int main() {
  const Readings readings = {{6, 90, 1012, 0.4, 3}, {12, 60, 1015, 0, 7}};
  for (const auto describe : {DescribeHumidity, DescribePressure, DescribeRain, DescribeWind})
    std::puts(describe(readings).c_str());
  std::printf("%d%% chance of rain\n", PercentChanceOfRain(readings));
}
