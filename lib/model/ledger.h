// Figures over commits, as a history keeps them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "perfkit/model/series.h"

namespace perfkit {

enum class Harness : uint8_t { kValgrind, kBuild, kPipeline, kGoogleBenchmark, kBencher };
inline constexpr std::array<std::string_view, 5> kHarnessNames = {"valgrind", "build", "pipeline",
                                                                  "google-benchmark", "bencher"};

// Results that one job measures together at each commit, and that compare with one another.
struct Track {
  Harness harness = Harness::kValgrind;
  std::string name;  // The user's. It may be empty.
  std::string machine;
  std::string toolchain;

  // "the valgrind results 'parser' of MACHINE with TOOLCHAIN"
  std::string Label() const;

  auto operator<=>(const Track&) const = default;
};

// A series within its track. Its name and measure tell it from the others.
struct Metric {
  std::string name;
  std::string measure;
  std::string unit;
  bool more_is_better = false;
  bool is_main = false;
  bool is_exact = false;  // Counted, and so the same for the same program.
  // For simulated counts: the command, which tells a run's details apart, and the region in there.
  std::string subject;
  std::string region;

  std::pair<std::string, std::string> Key() const { return {name, measure}; }
  SeriesInfo In(const Track& track) const;

  bool operator==(const Metric&) const = default;
};

struct Figure {
  Metric metric;
  double value = 0;
};

// One time that a commit was measured.
struct RunStamp {
  std::string id;  // Sorts by when it was added.
  std::string commit;
  std::vector<std::string> parents;
  std::string branch;
  uint64_t time = 0;  // The commit's, in seconds since the Unix epoch.
};

struct Ledger {
  struct Run {
    RunStamp stamp;
    std::vector<double> values;     // By metric. One that it lacks is NaN, or past the end.
    std::vector<Track> companions;  // The other tracks that were measured in the same call.

    bool Has(size_t metric) const;
  };

  Track track;
  std::vector<Metric> metrics;
  std::vector<Run> runs;
};

// Numbers the series of a track. A command's figures are named after it only when it has company,
// so a figure continues the series of its command, and failing that the one of its name.
class SeriesNumbers {
 public:
  // For the metrics of one ledger, which are all of different series.
  std::vector<size_t> Of(const std::vector<Metric>& metrics);
  size_t size() const { return size_; }

 private:
  std::map<std::array<std::string, 3>, size_t> by_command_;
  std::map<std::pair<std::string, std::string>, size_t> by_name_;
  size_t size_ = 0;
};

// Of one track, oldest first. Where they describe a metric differently, the later one wins.
Ledger Merged(std::vector<Ledger> ledgers);

}  // namespace perfkit
