// What a weather station reports.
#pragma once

#include <regex>
#include <string>
#include <vector>

struct Reading {
  int hour = 0;
  double humidity = 0;
  double pressure = 0;
  double rain = 0;
  double wind = 0;
};

using Readings = std::vector<Reading>;

std::string DescribeHumidity(const Readings& readings);
std::string DescribePressure(const Readings& readings);
std::string DescribeRain(const Readings& readings);
std::string DescribeWind(const Readings& readings);
int PercentChanceOfRain(const Readings& readings);
