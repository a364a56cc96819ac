#include "series.h"
#include "station.h"

std::string DescribeRain(const Readings& readings) {
  Series<double> series;
  for (const Reading& reading : readings) series.Add(reading.hour, reading.rain);
  return series.Describe("mm");
}
