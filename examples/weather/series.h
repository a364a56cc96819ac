// One measure, hour by hour.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

template <typename Value>
class Series {
 public:
  void Add(int hour, Value value);
  std::string Describe(const std::string& unit) const;

 private:
  std::map<int, std::vector<Value>> by_hour_;
};

template <typename Value>
void Series<Value>::Add(int hour, Value value) {
  by_hour_[hour].push_back(value);
}

template <typename Value>
std::string Series<Value>::Describe(const std::string& unit) const {
  std::vector<std::pair<Value, int>> medians;
  for (auto [hour, values] : by_hour_) {
    std::ranges::sort(values);
    medians.emplace_back(values[values.size() / 2], hour);
  }
  std::ranges::stable_sort(medians);
  if (medians.empty()) return "no readings";
  return "most at " + std::to_string(medians.back().second) + ":00, with " +
         std::to_string(medians.back().first) + " " + unit;
}
