#include "series.h"
#include "station.h"

std::string DescribeWind(const Readings& readings) {
  Series<double> series;
  for (const Reading& reading : readings) series.Add(reading.hour, reading.wind);
  return series.Describe("m/s");
}
