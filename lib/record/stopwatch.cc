#include "record/stopwatch.h"

#include <sstream>
#include <string>

namespace perfkit {

std::optional<StopwatchReport> StopwatchReport::Parse(std::string_view text) {
  StopwatchReport report;
  std::istringstream numbers{std::string(text)};
  numbers >> report.start >> report.end >> report.marked >> report.own_cpu_time >>
      report.cpu_time >> report.peak_memory_bytes;
  return numbers.fail() ? std::nullopt : std::optional(report);
}

}  // namespace perfkit
