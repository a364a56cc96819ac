#include "perfkit/pgo/inspect.h"

#include "commands/pgo/commands.h"
#include "gate_flags.h"
#include "input.h"
#include "row_flags.h"

namespace perfkit::cli {
namespace {

constexpr const char* kProfileHelp = "A raw, indexed or .fdata profile, or a folder of them";

class InspectFlags {
 public:
  void Declare(Arguments& arguments) {
    arguments.Option("--llvm-profdata", "PATH", options_.llvm_profdata, "The llvm-profdata to use");
    arguments.Option("--program", "FILE", options_.program,
                     "The program that BOLT's profile or a perf.data is of");
    rows_.Declare(arguments);
    read_.DeclareLimits(arguments);
  }

  InspectOptions Options(const Console& console) const {
    return {options_.llvm_profdata, options_.program, Environment::ReadCurrent(),
            read_.Options(console)};
  }

  template <typename Value>
  ExitStatus Print(Console& console, Value value) const {
    const Result result = ToResult(std::move(value), rows_.top());
    console.Warn(result.diagnostics());
    rows_.format().Print(console, result);
    return ExitStatusFor(console, result.gates());
  }

 private:
  InspectOptions options_;
  RowFlags rows_;
  ReadFlags read_;
};

class Show final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("PROFILE", profile_, kProfileHelp);
    flags_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    const InspectOptions options = flags_.Options(console);
    return flags_.Print(console,
                        Must(InspectProfile(Locate({profile_}, options.read).front(), options)));
  }

 private:
  std::string profile_;
  InspectFlags flags_;
};

class Compare final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("BASE", base_, kProfileHelp);
    arguments.Positional("CHANGE", change_, "The same, of later code");
    arguments.Option("--max-stale", "PERCENT", max_stale_,
                     "Exit with 3 if more of the base's counts no longer fit");
    flags_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    const InspectOptions options = flags_.Options(console);
    const std::vector<Input> sides = Locate({base_, change_}, options.read);
    return flags_.Print(console, Must(CompareProfiles(sides[0], sides[1], options, max_stale_)));
  }

 private:
  std::string base_;
  std::string change_;
  std::optional<double> max_stale_;
  InspectFlags flags_;
};

}  // namespace

std::unique_ptr<Command> PgoShow() { return Create<Show>(); }
std::unique_ptr<Command> PgoCompare() { return Create<Compare>(); }

}  // namespace perfkit::cli
