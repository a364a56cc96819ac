#include "commands/profile/record.h"

#include <unistd.h>

#include <string>
#include <vector>

#include "perfkit/cargo/record.h"

namespace perfkit::cli {
namespace {

class RecordCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments
        .Option("-o,--output", "DIR", options_.folder,
                "The folder for the profiles, such as target/profiles")
        .Required();
    arguments.Flag(
        "--items", options_.items,
        "Also record item names and LLVM's passes, to find costly functions and generics");
    arguments.Trailing("COMMAND", command_,
                       "Such as `cargo build`, `ninja`, `cmake --build DIR` or `make`");
  }

  ExitStatus Run(Console& console) override {
    options_.process = {.in = {ProcessInput::Kind::kInherit},
                        .out = {ProcessOutput::Kind::kInherit},
                        .err = {ProcessOutput::Kind::kInherit},
                        .shares_terminal = isatty(STDERR_FILENO) == 1,
                        .monitor = console.monitor().Silent()};
    const Recording recording = Must(
        RecordBuild({.arguments = command_, .environment = Environment::ReadCurrent()}, options_));
    console.Warn(recording.diagnostics);
    if (const size_t count = recording.profiles.size();
        count > 0 || !recording.build_file.empty()) {
      const std::string profiles = std::to_string(count) + (count == 1 ? " profile" : " profiles");
      console.Say("recorded " + (count > 0 ? profiles : "the build's steps") +
                  "; see what to change with: perfkit explain " +
                  ShellForm({options_.folder.native()}));
    }
    constexpr int kShellsSignalBase = 128;
    const ProcessOutcome& outcome = recording.outcome;
    return static_cast<ExitStatus>(
        outcome.exit_code.value_or(kShellsSignalBase + outcome.signal.value_or(0)));
  }

 private:
  RecordOptions options_;
  std::vector<std::string> command_;
};

}  // namespace

CommandInfo RecordInfo() {
  return {"record", "Record a build: its steps, and a profile of each run of rustc or clang",
          Create<RecordCommand>};
}

}  // namespace perfkit::cli
