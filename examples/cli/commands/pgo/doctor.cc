#include "commands/pgo/commands.h"
#include "output.h"
#include "perfkit/pgo/result.h"
#include "perfkit/pgo/toolchain.h"

namespace perfkit::cli {
namespace {

class DoctorCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override { format_.Declare(arguments); }

  ExitStatus Run(Console& console) override {
    Toolchains found = Must(DiscoverToolchains(Environment::ReadCurrent(), console.monitor()));
    format_.Print(console, ToResult(std::move(found)));
    return ExitStatus::kDone;
  }

 private:
  FormatFlags format_;
};

}  // namespace

std::unique_ptr<Command> Doctor() { return Create<DoctorCommand>(); }

}  // namespace perfkit::cli
