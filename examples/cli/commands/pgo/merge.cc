#include "perfkit/pgo/merge.h"

#include "commands/pgo/commands.h"
#include "input.h"
#include "output.h"
#include "output_file.h"
#include "perfkit/base/quantity.h"
#include "perfkit/pgo/result.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::cli {
namespace {

class MergeCommand final : public Command {
 public:
  explicit MergeCommand(bool is_bolt) : is_bolt_(is_bolt) {}

  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", names_, "Files, folders, or how the files' paths start")
        .Required(false);
    arguments.Option("--prefix", "PATH", inputs_.prefixes, "Every file whose path starts so");
    arguments.Option("-o,--output", "FILE", output_, "The merged profile").Required();
    arguments.Flag("--skip-bad", options_.skip_bad, "Leave out bad files instead of failing");
    arguments.Flag("--delete-inputs", options_.delete_inputs,
                   "Delete the merged files once the output is on disk");
    DeclareTool(arguments);
    arguments.Custom(
        "--fold-above", "SIZE",
        [this](const std::string& text) { fold_above_ = Must(ParseSize(text)); },
        "With COMMAND: sum finished files once they take this much (256MiB)");
    read_.DeclareLimits(arguments);
    read_.DeclareThreads(arguments);
    format_.Declare(arguments);
    arguments
        .Trailing("COMMAND", training_.invocation.arguments,
                  "Run this first, and keep the input folders small meanwhile")
        .Required(false);
  }

  ExitStatus Run(Console& console) override {
    if (IsStandardOutput(output_)) output_ = "-";
    if (output_ == "-" && format_.format() != Format::kText) {
      WrongCall("with '-o -' the profile goes to standard output, so no result is printed");
    }
    CompleteOptions(console);
    for (const std::string& name : names_) {
      if (PlaceOf(name) != Place::kPath) {
        inputs_.sources.push_back(Must(OpenInput(name, options_.read)));
      } else {
        inputs_.paths.emplace_back(name);
      }
    }
    const Result result = ToResult(output_ == "-" ? MergeTo(console.out()) : MergeTo(output_));
    console.Warn(result.diagnostics());
    if (output_ != "-") format_.Print(console, result);
    return ExitStatus::kDone;
  }

 private:
  void DeclareTool(Arguments& arguments) {
    const std::string tool = is_bolt_ ? "merge-fdata" : "llvm-profdata";
    arguments.Flag(
        "--no-native", [this] { options_.native = false; }, "Leave all summing to " + tool);
    arguments.Option("--" + tool, "PATH", options_.tool, "The " + tool + " to use");
    arguments.Option("--tool-argument", "WORD", options_.tool_arguments,
                     "One more argument for " + tool);
    if (is_bolt_) {
      arguments.Option("--program", "FILE", options_.program,
                       "The program or library that a perf.data sampled");
      arguments.Option("--llvm-bolt", "PATH", options_.llvm_bolt, "What converts a perf.data");
    } else {
      arguments.Option("--compiler", "PATH", options_.compiler,
                       "The clang or rustc that must be able to read the result");
      arguments.Option("--gcov-tool", "PATH", options_.tool, "The gcov-tool to use on .gcda files");
    }
  }

  void CompleteOptions(Console& console) {
    options_.environment = Environment::ReadCurrent();
    options_.read = read_.Options(console);
    if (training_.invocation.arguments.empty()) {
      if (fold_above_) WrongCall("--fold-above needs a COMMAND after '--'");
      return;
    }
    if (fold_above_) training_.fold_above_bytes = *fold_above_;
    training_.invocation.environment = options_.environment;
    training_.process.tail_bytes = 0;
    training_.process.tick_interval = std::chrono::milliseconds(250);
    training_.process.on_output = [&console](OutputStream, std::string_view bytes) {
      console.Relay(bytes);
    };
    options_.training = training_;
  }

  template <typename Output>
  MergeResult MergeTo(Output& output) const {
    return Must(is_bolt_ ? MergeBoltProfiles(inputs_, output, options_)
                         : MergePgoProfiles(inputs_, output, options_));
  }

  bool is_bolt_;
  std::vector<std::string> names_;
  MergeInputs inputs_;
  std::filesystem::path output_;
  MergeOptions options_;
  MergeTraining training_;
  std::optional<uint64_t> fold_above_;
  ReadFlags read_;
  FormatFlags format_;
};

}  // namespace

std::unique_ptr<Command> PgoMerge() { return std::make_unique<MergeCommand>(false); }
std::unique_ptr<Command> BoltMerge() { return std::make_unique<MergeCommand>(true); }

}  // namespace perfkit::cli
