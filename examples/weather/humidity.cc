#include "series.h"
#include "station.h"

std::string DescribeHumidity(const Readings& readings) {
  Series<double> series;
  for (const Reading& reading : readings) series.Add(reading.hour, reading.humidity);
  return series.Describe("%");
}
