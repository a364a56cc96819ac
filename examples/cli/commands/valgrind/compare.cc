#include "commands/valgrind/commands.h"
#include "commands/valgrind/costs.h"
#include "input.h"
#include "perfkit/analysis/cost_comparison.h"

namespace perfkit::cli {
namespace {

class ValgrindCompare final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("BASE", base_, "A run's folder, or a Callgrind or Cachegrind file");
    arguments.Positional("CHANGE", change_, "The same, after the change");
    arguments.Custom("--fail-above", "[EVENT=]PERCENT", AddGate(CostGate::Kind::kPercent),
                     "Exit with 3 if Ir, or EVENT, grows by more in any region; may repeat");
    arguments.Custom("--fail-above-count", "[EVENT=]N", AddGate(CostGate::Kind::kCount),
                     "The same, for growth by more than a count");
    view_.Declare(arguments);
    read_.DeclareForOneThread(arguments);
  }

  ExitStatus Run(Console& console) override {
    const ReadOptions options = read_.Options(console);
    const CostProfile base = ReadCosts({base_}, options);
    CostComparison comparison = Must(CompareCosts(base, ReadCosts({change_}, options), gates_));
    console.Warn(comparison.diagnostics);
    // Whoever reads the Markdown will not see standard error.
    if (view_.format.format() == Format::kText) comparison.diagnostics.clear();
    view_.format.Print(
        console, [&] { return Must(ToTable(comparison, view_.view)); },
        [&] { return Must(Describe(comparison, view_.view)); },
        [&](Sink& sink) { return WriteCostComparisonJson(comparison, sink); });
    return comparison.tripped() ? ExitStatus::kGateTripped : ExitStatus::kDone;
  }

 private:
  std::function<void(const std::string&)> AddGate(CostGate::Kind kind) {
    return [this, kind](const std::string& text) {
      gates_.push_back(Must(CostGate::Parse(text, kind)));
    };
  }

  std::string base_;
  std::string change_;
  std::vector<CostGate> gates_;
  CostViewFlags view_;
  ReadFlags read_;
};

}  // namespace

std::unique_ptr<Command> CreateValgrindCompare() { return Create<ValgrindCompare>(); }

}  // namespace perfkit::cli
