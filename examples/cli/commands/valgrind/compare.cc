#include "commands/valgrind/commands.h"
#include "commands/valgrind/costs.h"
#include "gate_flags.h"
#include "input.h"
#include "perfkit/analysis/cost_comparison.h"

namespace perfkit::cli {
namespace {

class ValgrindCompare final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("BASE", base_,
                         "A run's folder, a Callgrind or Cachegrind file, or a saved report");
    arguments.Positional("CHANGE", change_, "The same, after the change");
    gates_.Declare(arguments, "Ir, or another event, in any region", "region");
    view_.Declare(arguments);
    read_.DeclareForOneThread(arguments);
  }

  ExitStatus Run(Console& console) override {
    const ReadOptions options = read_.Options(console);
    const CostProfile base = ReadCosts({base_}, options);
    CostComparison comparison = Must(CompareCostsWith(
        base, ReadCosts({change_}, options),
        {.gates = gates_.gates(), .removed = gates_.removed(), .monitor = options.monitor}));
    console.Warn(comparison.diagnostics);
    // Whoever reads the Markdown will not see standard error.
    if (view_.format.format() == Format::kText) comparison.diagnostics.clear();
    const Result result = ToResult(std::move(comparison), view_.view);
    view_.format.Print(console, result);
    return gates_.Conclude(console, result.gates());
  }

 private:
  std::string base_;
  std::string change_;
  GateFlags gates_;
  CostViewFlags view_;
  ReadFlags read_;
};

}  // namespace

std::unique_ptr<Command> CreateValgrindCompare() { return Create<ValgrindCompare>(); }

}  // namespace perfkit::cli
