#include "perfkit/valgrind/run.h"

#include <algorithm>

#include "commands/valgrind/commands.h"
#include "commands/valgrind/costs.h"
#include "perfkit/valgrind/command.h"

namespace perfkit::cli {
namespace {

class ValgrindRun final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("-o,--output", "DIR", folder_, "The run's folder").Required();
    arguments.Trailing("COMMAND", benchmark_.arguments, "The program to count, and its arguments")
        .Required(false);
    arguments.Option("-c,--shell", "TEXT", benchmark_.shell_text,
                     "Count this text for bash, instead of COMMAND");
    arguments.Flag("--regions", benchmark_.regions,
                   "Count only the regions that the program marks");
    arguments.Option("--repeat", "N", options_.repeats,
                     "Run N times, and name the functions whose counts move");
    arguments.Option("--timeout", "SECONDS", seconds_, "End a run that takes longer");
    DeclareSurroundings(arguments);
    DeclareValgrind(arguments);
    arguments.Flag("--dry-run", is_dry_run_, "Print Valgrind's command instead of running it");
    view_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    if (folder_.empty() || folder_ == "-") WrongCall("--output must name a folder");
    benchmark_.environment = Environment::ReadCurrent();
    if (is_dry_run_) return PrintCommand(console);

    if (seconds_) {
      constexpr double kYear = 365 * 24 * 3600;
      options_.timeout = std::chrono::ceil<std::chrono::milliseconds>(
          std::chrono::duration<double>(std::min(*seconds_, kYear)));
    }
    options_.needed_event = view_.view.event;
    options_.monitor = console.monitor().Silent();  // A bar would mix with the benchmark's output.
    options_.on_output = [&](OutputStream, std::string_view bytes) { console.Relay(bytes); };
    view_.Print(console, Must(RunUnderValgrind(benchmark_, folder_, options_)));
    return ExitStatus::kDone;
  }

 private:
  void DeclareSurroundings(Arguments& arguments) {
    arguments.Option("-C,--directory", "DIR", benchmark_.working_directory, "Run in this folder");
    arguments.Custom(
        "--env", "NAME[=VALUE]",
        [this](const std::string& text) {
          if (const size_t equals = text.find('='); equals != std::string::npos) {
            benchmark_.set_variables.Set(text.substr(0, equals), text.substr(equals + 1));
          } else {
            benchmark_.passed_variables.push_back(text);
          }
        },
        "Pass a variable through, or set one; may repeat");
    arguments.Custom(
        "--path", "DIR",
        [this](const std::string& text) {
          benchmark_.extra_path.push_back(std::filesystem::absolute(text));
        },
        "Put a folder in front of PATH; may repeat");
    arguments.Custom(
        "--stdin", "FILE",
        [this](const std::string& text) {
          options_.in = {text == "-" ? ProcessInput::Kind::kInherit : ProcessInput::Kind::kFile,
                         text};
        },
        "Give the program this input, or - for perfkit's own");
  }

  void DeclareValgrind(Arguments& arguments) {
    arguments.Option("--skip-child", "PATTERN", benchmark_.skipped_children,
                     "Do not count programs whose path matches, such as '*/git'; may repeat");
    arguments.Flag(
        "--no-cache-sim", [this] { benchmark_.simulate_caches = false; },
        "Count instructions only, in about half the time");
    arguments.Choice("--tool", benchmark_.tool,
                     {{"callgrind", ValgrindTool::kCallgrind},
                      {"cachegrind", ValgrindTool::kCachegrind},
                      {"tracegrind", ValgrindTool::kTracegrind}},
                     "Valgrind's tool");
    arguments.Choice(
        "--preset", benchmark_.preset,
        {{"repeatable", ValgrindPreset::kRepeatable}, {"codspeed", ValgrindPreset::kCodSpeed}},
        "The flags and variables to run with");
    arguments.Option("--valgrind", "PATH", benchmark_.valgrind, "The Valgrind to use");
    arguments.Option("--valgrind-flag", "FLAG", benchmark_.extra_flags,
                     "One more flag, as in --valgrind-flag=--branch-sim=yes; may repeat");
  }

  ExitStatus PrintCommand(Console& console) const {
    if (view_.format.format() != Format::kText) WrongCall("--dry-run prints shell text only");
    const ValgrindHost host = Must(InspectValgrindHost(benchmark_, console.monitor()));
    const ValgrindCommand command =
        Must(BuildValgrindCommand(benchmark_, host, std::filesystem::absolute(folder_)));
    console.Warn(command.diagnostics);
    Must(console.out().Write(ShellForm(command.invocation, benchmark_.environment) + "\n"));
    return ExitStatus::kDone;
  }

  std::filesystem::path folder_;
  ValgrindBenchmark benchmark_;
  ValgrindRunOptions options_;
  std::optional<double> seconds_;
  bool is_dry_run_ = false;
  CostViewFlags view_;
};

}  // namespace

std::unique_ptr<Command> CreateValgrindRun() { return Create<ValgrindRun>(); }

}  // namespace perfkit::cli
