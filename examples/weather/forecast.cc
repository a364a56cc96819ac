#include "odds.h"
#include "station.h"

int PercentChanceOfRain(const Readings& readings) {
  return !readings.empty() && readings.back().rain > 0 ? kRainAfterRain : kRainAfterSun;
}
