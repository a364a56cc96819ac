// The results of benchmark harnesses, a history's own objects, and all that is made of them.

#include "analysis/history/comparison.h"
#include "analysis/history/measure.h"
#include "fuzz/checks.h"
#include "parsers/formats.h"
#include "parsers/saved/ledger_file.h"
#include "perfkit/render/history.h"

namespace perfkit::fuzz {
namespace {

void Show(const Result& result) {
  WrittenJson([&](Sink& sink) { return result.Write({.format = Format::kJson}, sink); });
  WrittenText([&](Sink& sink) { return result.Write({.width = 40}, sink); });
  for (const std::string& name : result.table_names()) Must(result.MakeTable(name));
}

void Analyse(const Ledger& ledger) {
  const absl::StatusOr<history::Trends> trends = history::FindTrends({&ledger, 1}, {.threads = 1});
  if (!trends.ok()) return;
  Show(ToResult(trends->history));
  WrittenText([&](Sink& sink) { return WriteHistoryPage(trends->history, {}, sink); });
  history::Comparer comparer({}, {});
  comparer.Add(ledger, {ledger.runs.back().stamp.commit},
               {ledger.track, ledger.metrics, {ledger.runs.front()}});
  history::Comparer::Compared compared = comparer.Finish();
  Accepted(comparer.Judge(compared));
  Show(ToResult(compared.comparison));
}

}  // namespace

void TestOneInput(std::string_view input) {
  const ReadOptions options{.limits = kSmallLimits};
  if (PeekAtContent(BorrowBytes(input), options) != Content::kBenchmarks) {
    const absl::StatusOr<Ledger> ledger = saved::ReadLedger(BorrowBytes(input), options);
    if (Accepted(ledger.status())) Analyse(Merged({*ledger}));
    return;
  }
  const auto measured = history::Measure({BorrowBytes(input)}, {.machine = "m"}, options);
  if (!Accepted(measured.status())) return;
  const Ledger& ledger = measured->front().ledger;
  const std::string written =
      WrittenJson([&](Sink& sink) { return saved::WriteLedger(ledger, sink); });
  const Ledger read = Must(saved::ReadLedger(BorrowBytes(written), {}));
  Require(read.metrics == ledger.metrics && read.runs[0].values == ledger.runs[0].values);
  Analyse(read);
}

}  // namespace perfkit::fuzz
