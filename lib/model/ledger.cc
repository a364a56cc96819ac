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

std::vector<size_t> SeriesNumbers::Of(const std::vector<Metric>& metrics) {
  constexpr size_t kNone = SIZE_MAX;
  const auto command_of = [](const Metric& each) {
    return std::array{each.subject, each.region, each.measure};
  };
  std::vector<size_t> numbers(metrics.size(), kNone);
  std::vector<bool> is_taken(size_);
  const auto continue_from = [&](size_t index, const auto& known, const auto& key) {
    const auto found = known.find(key);
    if (numbers[index] != kNone || found == known.end() || is_taken[found->second]) return;
    numbers[index] = found->second;
    is_taken[found->second] = true;
  };
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (!metrics[i].subject.empty()) continue_from(i, by_command_, command_of(metrics[i]));
  }
  for (size_t i = 0; i < metrics.size(); ++i) continue_from(i, by_name_, metrics[i].Key());
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (numbers[i] == kNone) numbers[i] = size_++;
    by_name_[metrics[i].Key()] = numbers[i];
    if (!metrics[i].subject.empty()) by_command_[command_of(metrics[i])] = numbers[i];
  }
  return numbers;
}

Ledger Merged(std::vector<Ledger> ledgers) {
  Ledger all;
  SeriesNumbers places;
  for (Ledger& ledger : ledgers) {
    all.track = ledger.track;
    const std::vector<size_t> moved_to = places.Of(ledger.metrics);
    all.metrics.resize(places.size());
    for (size_t i = 0; i < moved_to.size(); ++i)
      all.metrics[moved_to[i]] = std::move(ledger.metrics[i]);
    for (Ledger::Run& run : ledger.runs) {
      std::vector<double> values(places.size(), std::nan(""));
      for (size_t i = 0; i < run.values.size(); ++i) values[moved_to[i]] = run.values[i];
      run.values = std::move(values);
      all.runs.push_back(std::move(run));
    }
  }
  return all;
}

}  // namespace perfkit
