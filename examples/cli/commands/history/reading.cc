#include "commands/history/reading.h"

#include "commands/store/flags.h"
#include "input.h"
#include "output_file.h"
#include "perfkit/base/arrow.h"
#include "perfkit/render/history.h"
#include "perfkit/storage/history_store.h"

namespace perfkit::cli {
namespace {

class QueryFlags {
 public:
  void Declare(Arguments& arguments) {
    store_.DeclareRequired(arguments);
    arguments.Option("--branch", "B", query_.branch,
                     "Default: main, master, or the one with most results");
    arguments.Option("--machine", "M", query_.machine, "Only this machine's series");
    arguments.Option("--toolchain", "T", query_.toolchain, "Only this toolchain's series");
    arguments.Option("--series", "TEXT", query_.series,
                     "Only series whose name holds this; may repeat");
    arguments.Option("--measure", "MEASURE", query_.measures,
                     "Only this measure, main or not; may repeat");
    arguments.Option("--last", "N", query_.last, "Only the latest N commits");
    arguments.Option("--least-percent", "PERCENT", query_.least_percent,
                     "A smaller change is none (default: 1)");
    arguments.Option("--explained", "N", query_.explained,
                     "Find the causes of the first N changes (default: 50)");
    read_.DeclareLimits(arguments);
    read_.DeclareThreads(arguments);
  }

  History Read(Console& console) {
    query_.read = read_.Options(console);
    History history = Must(HistoryStore(store_.OpenBlobs(console.monitor())).Read(query_));
    console.Warn(history.diagnostics);
    return history;
  }

 private:
  StoreFlags store_;
  HistoryQuery query_;
  ReadFlags read_;
};

class Show final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    query_.Declare(arguments);
    arguments.Option("--top", "N", top_, "List N changes, or all for 0 (default: 25)");
    arguments.Choice("--format", format_,
                     {{"text", Format::kText},
                      {"markdown", Format::kMarkdown},
                      {"csv", Format::kCsv},
                      {"json", Format::kJson},
                      {"arrow", Export::kArrow},
                      {"bencher", Export::kBencher}},
                     "csv and arrow have every point, and bencher the latest commit's");
    arguments.Flag("--json", [this] { format_ = Format::kJson; }, "Short for --format json");
  }

  ExitStatus Run(Console& console) override {
    const Kept<History> history = query_.Read(console);
    const Result result = ToResult(history, top_);
    if (const auto* format = std::get_if<Format>(&format_)) {
      Must(result.Write(Console::PrintOptionsFor(*format), console.out()));
    } else if (std::get<Export>(format_) == Export::kArrow) {
      Must(WriteArrowFile(Must(result.MakeTable("points")), console.out()));
    } else {
      Must(WriteBencherJson(*history, console.out()));
    }
    return ExitStatus::kDone;
  }

 private:
  enum class Export : uint8_t { kArrow, kBencher };

  QueryFlags query_;
  size_t top_ = 25;
  std::variant<Format, Export> format_ = Format::kText;
};

class Render final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    query_.Declare(arguments);
    output_.Declare(arguments);
    arguments.Option("--title", "TEXT", options_.title, "The heading");
  }

  ExitStatus Run(Console& console) override {
    const History history = query_.Read(console);
    output_.Write(console, [&](Sink& sink) { return WriteHistoryPage(history, options_, sink); });
    return ExitStatus::kDone;
  }

 private:
  QueryFlags query_;
  OutputFile output_;
  HistoryPageOptions options_;
};

}  // namespace

std::unique_ptr<Command> CreateHistoryShow() { return Create<Show>(); }
std::unique_ptr<Command> CreateRenderHistory() { return Create<Render>(); }

}  // namespace perfkit::cli
