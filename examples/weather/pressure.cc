#include "series.h"
#include "station.h"

std::string DescribePressure(const Readings& readings) {
  Series<double> series;
  for (const Reading& reading : readings) series.Add(reading.hour, reading.pressure);
  return series.Describe("hPa");
}
