#include "commands/valgrind/commands.h"
#include "commands/valgrind/costs.h"
#include "input.h"

namespace perfkit::cli {
namespace {

class ValgrindReport final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, "A run's folder, or Callgrind or Cachegrind files");
    view_.Declare(arguments);
    read_.DeclareForOneThread(arguments);
  }

  ExitStatus Run(Console& console) override {
    view_.Print(console, ReadCosts(inputs_, read_.Options(console)));
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  CostViewFlags view_;
  ReadFlags read_;
};

}  // namespace

std::unique_ptr<Command> CreateValgrindReport() { return Create<ValgrindReport>(); }

}  // namespace perfkit::cli
