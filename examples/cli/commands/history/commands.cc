#include "commands/history/reading.h"
#include "commands/store/flags.h"
#include "gate_flags.h"
#include "input.h"
#include "perfkit/storage/history_store.h"
#include "row_flags.h"

namespace perfkit::cli {
namespace {

constexpr const char* kInputHelp =
    "Valgrind runs, recordings, a pipeline's results, or Google Benchmark's or Bencher's JSON";

void DeclareProvenance(Arguments& arguments, Provenance& of) {
  arguments.Option("--commit", "C", of.commit, "The commit that was measured (default: HEAD)");
  arguments.Option("--parent", "C", of.parents, "Its parent, if git does not know; may repeat");
  arguments.Option("--repository", "DIR", of.repository, "Where to ask git (default: here)");
  arguments.Option("--name", "N", of.name,
                   "Tells these results from another job's, and leads their names");
  arguments.Option("--machine", "M", of.machine, "Default: the processor's model");
  arguments.Option("--toolchain", "T", of.toolchain,
                   "Default: the version of Valgrind, or of the recorded compiler");
  arguments.Option("--more-is-better", "MEASURE", of.more_is_better,
                   "A measure that gets worse by falling; may repeat");
}

Result PrintComparison(Console& console, HistoryComparison comparison, const RowFlags& rows) {
  console.Warn(comparison.diagnostics);
  // Whoever reads the Markdown will not see standard error.
  if (rows.format().format() == Format::kText) comparison.diagnostics.clear();
  Result result = ToResult(std::move(comparison), rows.top());
  rows.format().Print(console, result);
  return result;
}

class Add final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    store_.DeclareRequired(arguments);
    arguments.Positional("INPUT", inputs_, kInputHelp);
    DeclareProvenance(arguments, options_.of);
    arguments.Option("--branch", "B", options_.branch,
                     "Default: as git or the CI service says, or else main");
    arguments.Option("--time", "UNIX_SECONDS", options_.time, "Default: the commit's, or else now");
    arguments.Flag("--public-read", options_.public_read, "Let anyone read the objects");
    format_.Declare(arguments);
    read_.DeclareLimits(arguments);
    read_.DeclareThreads(arguments);
  }

  ExitStatus Run(Console& console) override {
    options_.read = read_.Options(console);
    const HistoryStore store(store_.OpenBlobs(console.monitor()));
    HistoryAddition addition = Must(store.Add(Locate(inputs_, options_.read), options_));
    console.Warn(addition.diagnostics);
    format_.Print(console, ToResult(std::move(addition)));
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  std::vector<std::string> inputs_;
  HistoryAddOptions options_;
  FormatFlags format_;
  ReadFlags read_;
};

class Check final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    store_.DeclareRequired(arguments);
    arguments.Positional("INPUT", inputs_, kInputHelp);
    arguments.Option(
        "--base", "REF", options_.base,
        "The branch or commit that the change goes into (default: the pull request's, or main)");
    gates_.Declare(arguments, "the cost in a main measure, or another,",
                   "benchmark, region or crate");
    DeclareProvenance(arguments, options_.of);
    rows_.Declare(arguments);
    read_.DeclareLimits(arguments);
    read_.DeclareThreads(arguments);
  }

  ExitStatus Run(Console& console) override {
    options_.read = read_.Options(console);
    options_.gates = gates_.gates();
    options_.removed = gates_.removed();
    const HistoryStore store(store_.OpenBlobs(console.monitor()));
    const Result result = PrintComparison(
        console, Must(store.Check(Locate(inputs_, options_.read), options_)), rows_);
    return gates_.Conclude(console, result.gates());
  }

 private:
  StoreFlags store_;
  std::vector<std::string> inputs_;
  HistoryCheckOptions options_;
  GateFlags gates_;
  RowFlags rows_;
  ReadFlags read_;
};

class Diff final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    store_.DeclareRequired(arguments);
    arguments.Positional("BASE", base_,
                         "A stored commit, its start, or a name that git has for it");
    arguments.Positional("CHANGE", change_, "Another");
    rows_.Declare(arguments);
    read_.DeclareLimits(arguments);
  }

  ExitStatus Run(Console& console) override {
    const HistoryStore store(store_.OpenBlobs(console.monitor()));
    PrintComparison(console, Must(store.Diff(base_, change_, read_.Options(console))), rows_);
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  std::string base_;
  std::string change_;
  RowFlags rows_;
  ReadFlags read_;
};

class Prune final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    store_.DeclareRequired(arguments);
    arguments.Option("--keep", "N", options_.keep,
                     "Keep the detail of each branch's latest N commits (default: 100)");
    arguments.Flag("--dry-run", options_.dry_run, "Only tell what would go");
    format_.Declare(arguments);
    read_.DeclareLimits(arguments);
  }

  ExitStatus Run(Console& console) override {
    options_.read = read_.Options(console);
    format_.Print(
        console, ToResult(Must(HistoryStore(store_.OpenBlobs(console.monitor())).Prune(options_))));
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  HistoryPruneOptions options_;
  FormatFlags format_;
  ReadFlags read_;
};

}  // namespace

std::vector<CommandInfo> HistoryCommands() {
  return {
      {"history add", "Keep a commit's results in a store", Create<Add>},
      {"history check", "Judge a change against its merge base's results", Create<Check>},
      {"history show", "List the steps and drifts over the commits", CreateHistoryShow},
      {"history diff", "Show what moved between two stored commits", Create<Diff>},
      {"history prune", "Remove old detail, and keep the figures", Create<Prune>},
  };
}

}  // namespace perfkit::cli
