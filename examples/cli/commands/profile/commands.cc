// explain, summarize, diff, aggregate and events.

#include "command.h"
#include "commands/profile/record.h"
#include "commands/profile/summary_flags.h"
#include "gate_flags.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/event_table.h"
#include "perfkit/analysis/explain.h"
#include "perfkit/config.h"
#include "profile_input.h"
#include "row_flags.h"

namespace perfkit::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional(
        "INPUT", input_,
        "A folder that `record` wrote or ninja built in, or the file of one build");
    arguments.Option("--cores", "N", cores_, "Predict the build on N cores");
    arguments.Custom(
        "--what-if", "STEP=FACTOR",
        [this](const std::string& text) { options_.what_if.push_back(Must(WhatIf::Parse(text))); },
        "Predict it with a step's or a crate's time multiplied: 0.5 is twice as fast");
    arguments.Option("--without", "PACKAGE", options_.without, "Predict it without a dependency");
    arguments.Option("--touch", "NAME", options_.touch,
                     "Predict the rebuild after an edit to that crate, or file of C or C++");
    arguments.Flag("--clean", options_.clean,
                   "Predict a whole build of ninja's, with each fresh step as it last ran");
    arguments.Option("--top", "N", top_,
                     "Show N of each list, or all for 0 (default: 10; all in CSV and JSON)");
    format_.Declare(arguments);
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    if (cores_ == 0U) WrongCall("--cores: a build needs 1 or more");
    options_.cores = cores_.value_or(0);
    options_.threads = read_.threads();
    options_.monitor = console.monitor();
    const Result result =
        ToResult(Must(Explain(OpenProfiles({input_}, read_.Options(console)), options_)), top_);
    console.Warn(result.diagnostics());
    format_.Print(console, result);
    return ExitStatus::kDone;
  }

 private:
  std::string input_;
  std::optional<size_t> cores_;
  size_t top_ = 10;
  ExplainOptions options_;
  FormatFlags format_;
  ReadFlags read_;
};

class SummarizeCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, "Profiles, folders of them, saved summaries, URLs or -");
    arguments.Option(
        "-p,--percent-above", "P", percent_above_,
        "Show only rows with at least P% of the CPU time (in CSV and JSON: thread time)");
    rows_.Declare(arguments);
    flags_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    if (percent_above_ > 100) WrongCall("--percent-above: a share cannot be over 100");
    rows_.Print(console, flags_.Summarize(inputs_, console), percent_above_);
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  std::optional<double> percent_above_;
  RowFlags rows_;
  SummaryFlags flags_;
};

class DiffCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional(
        "BASE", first_base_,
        "A profile, a saved summary or aggregate, or a folder with a build or repeated runs");
    arguments.Positional("CHANGE", first_change_, "The same, after the change");
    arguments.Option("--base-run", "INPUT", base_,
                     "One more run of the base, to tell noise from change");
    arguments.Option("--change-run", "INPUT", change_, "One more run of the change");
    arguments.Option("-e,--exclude", "TEXT", exclude_, "Leave out rows whose label holds TEXT");
    gates_.Declare(arguments, "the thread time, cpu_time, or an artifact such as cgu_instructions,",
                   "crate");
    rows_.Declare(arguments);
    flags_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    base_.insert(base_.begin(), first_base_);
    change_.insert(change_.begin(), first_change_);
    const std::vector<Summary> base = flags_.SummarizeRuns(base_, console);
    const std::vector<Summary> change = flags_.SummarizeRuns(change_, console);
    SummaryDiff diff = Must(DiffRuns(base, change,
                                     {.exclude = exclude_,
                                      .top = rows_.top(),
                                      .removed = gates_.removed(),
                                      .by_cpu_time = rows_.is_for_people()}));
    // A gate that is refused still leaves a diff worth reading.
    const absl::Status judged = diff.Judge(gates_.gates());
    const Result result = ToResult(std::move(diff));
    console.Warn(result.diagnostics());
    rows_.format().Print(console, result);
    Must(judged);
    return gates_.Conclude(console, result.gates());
  }

 private:
  std::string first_base_;
  std::string first_change_;
  std::vector<std::string> base_;
  std::vector<std::string> change_;
  std::vector<std::string> exclude_;
  GateFlags gates_;
  RowFlags rows_;
  SummaryFlags flags_;
};

class AggregateCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, "Each is one run, or a folder of repeated runs");
    rows_.Declare(arguments);
    flags_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    const Result result =
        ToResult(Must(AggregateRuns(flags_.SummarizeRuns(inputs_, console))), rows_.top());
    console.Warn(result.diagnostics());
    rows_.format().Print(console, result);
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  RowFlags rows_;
  SummaryFlags flags_;
};

class EventsCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", input_, "A self-profile, or a trace of clang's");
    arguments.Option("-t,--thread-id", "N", options_.thread, "List only this thread's events");
    arguments.Flag("--nesting", options_.nesting,
                   "Add each interval's self time, depth and parent");
    format_.Declare(arguments);
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    options_.monitor = console.monitor();
    auto reader =
        Must(EventTableReader::Create(OpenOneProfile(input_, read_.Options(console)), options_));
    console.Warn(reader.diagnostics());
    TableWriter writer(console.out(), Console::PrintOptionsFor(format_.format()));
    for (bool more = true; more;) {
      const Table batch = Must(reader.Next());
      Must(writer.Write(batch));
      more = batch.row_count() > 0;
    }
    Must(writer.Finish());
    return ExitStatus::kDone;
  }

 private:
  std::string input_;
  EventTableOptions options_{.batch_rows = 4096};  // Small, so that `| head` answers at once.
  FormatFlags format_;
  ReadFlags read_;
};

}  // namespace

std::vector<CommandInfo> ProfileCommands() {
  return {
#if PERFKIT_HAS_DRIVERS
      RecordInfo(),
#endif
      {"explain", "Say why a build is slow, what to change, and what that saves",
       Create<ExplainCommand>},
      {"summarize", "Show where the compiler's time went, in a profile or a whole build",
       Create<SummarizeCommand>},
      {"diff", "Show what changed between two profiles, builds or saved summaries",
       Create<DiffCommand>},
      {"aggregate", "Show the median and spread of repeated runs", Create<AggregateCommand>},
      {"events", "List a profile's events", Create<EventsCommand>},
  };
}

}  // namespace perfkit::cli
