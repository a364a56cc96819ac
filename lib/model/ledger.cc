#include "model/ledger.h"

#include <cmath>

#include "base/text/text.h"

namespace perfkit {

std::string Track::Label() const {
  return Cat("the ", kHarnessNames.at(static_cast<size_t>(harness)), " results ",
             name.empty() ? "" : Cat("'", name, "' "), "of '", machine, "'",
             toolchain.empty() ? "" : Cat(" with '", toolchain, "'"));
}

SeriesInfo Metric::In(const Track& track) const {
  return {name, measure, unit, more_is_better, is_main, track.machine, track.toolchain};
}

bool Ledger::Run::Has(size_t metric) const {
  return metric < values.size() && !std::isnan(values[metric]);
}

Ledger Merged(std::vector<Ledger> ledgers) {
  Ledger all;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (Ledger& ledger : ledgers) {
    all.track = ledger.track;
    std::vector<size_t> moved_to;
    for (Metric& metric : ledger.metrics) {
      moved_to.push_back(places.try_emplace(metric.Key(), places.size()).first->second);
      all.metrics.resize(places.size());
      all.metrics[moved_to.back()] = std::move(metric);
    }
    for (Ledger::Run& run : ledger.runs) {
      std::vector<double> values(places.size(), std::nan(""));
      for (size_t i = 0; i < run.values.size(); ++i) values[moved_to[i]] = run.values[i];
      all.runs.push_back({std::move(run.stamp), std::move(values)});
    }
  }
  return all;
}

}  // namespace perfkit
