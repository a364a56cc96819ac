#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "commands/history/reading.h"
#include "input.h"
#include "output_file.h"
#include "perfkit/base/quantity.h"
#include "perfkit/render/flame_graph.h"
#include "perfkit/render/folded.h"
#include "perfkit/render/report.h"
#include "perfkit/render/schedule.h"
#include "perfkit/render/trace.h"
#include "profile_input.h"
#include "tree_input.h"
#include "write_behind.h"

namespace perfkit::cli {
namespace {

constexpr const char* kProfileInputHelp = "Recordings or profiles: files, folders, URLs or -";
constexpr const char* kTreeInputHelp =
    "Recordings, profiles or Callgrind output: files, folders, URLs or -";

// So that one script can give every view the same options.
void AcceptTitle(Arguments& arguments) {
  arguments.Custom(
      "--title", "TEXT", [](const std::string&) {}, "Ignored: this view has no heading");
}

template <TraceFormat kFormat>
class Trace final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, kProfileInputHelp);
    output_.Declare(arguments);
    AcceptTitle(arguments);
    arguments.Option("--minimum-duration", "MICROSECONDS", options_.minimum_duration,
                     "Leave out shorter intervals");
    arguments.Custom(
        "--max-size", "SIZE",
        [this](const std::string& text) { options_.max_size = Must(ParseSize(text)); },
        "Leave out the shortest intervals until the unpacked trace fits, such as 200MB");
    arguments.Flag("--collapse-threads", options_.collapse_threads,
                   "Give a finished thread's lane to the next thread");
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    output_.RefuseToReplace(inputs_);
    const ProfileSet profiles = OpenProfiles(inputs_, read_.Options(console));
    options_.threads = read_.threads();
    options_.monitor = console.monitor();
    TraceResult result;
    output_.Write(console, [&](Sink& sink) {
      WriteBehind behind(sink);
      result = Must(WriteTrace(profiles, options_, options_.threads == 1 ? sink : behind));
      return behind.Finish();
    });
    console.Warn(result.diagnostics);
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  OutputFile output_;
  ReadFlags read_;
  TraceOptions options_{.format = kFormat};
};

class Folded final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, kTreeInputHelp);
    output_.Declare(arguments);
    AcceptTitle(arguments);
    arguments.Option("--max-stacks", "N", options_.max_stacks,
                     "Keep the N costliest stacks, and add the others to their callers");
    trees_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    output_.RefuseToReplace(inputs_);
    const CallTree tree = trees_.Load(inputs_, console);
    options_.monitor = console.monitor();
    output_.Write(console, [&](Sink& sink) { return WriteFoldedStacks(tree, options_, sink); });
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  OutputFile output_;
  TreeInput trees_;
  FoldedOptions options_;
};

class FlameGraph final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, kTreeInputHelp);
    output_.Declare(arguments);
    arguments.Option("--base", "INPUT", base_, "Colour each frame by its change from this");
    arguments.Option("--title", "TEXT", options_.title, "The heading");
    arguments.Option(
        "--max-frames", "N", options_.max_frames,
        "Keep the N costliest frames (default " + std::to_string(options_.max_frames) + ")");
    trees_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    output_.RefuseToReplace(inputs_, base_);
    const CallTree tree = trees_.Load(inputs_, console);
    std::optional<CallTree> base;
    if (base_) base = trees_.Load({*base_}, console);
    options_.monitor = console.monitor();
    output_.Write(console, [&](Sink& sink) {
      return base ? WriteDifferentialFlameGraph(*base, tree, options_, sink)
                  : WriteFlameGraph(tree, options_, sink);
    });
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  std::optional<std::string> base_;
  OutputFile output_;
  TreeInput trees_;
  FlameGraphOptions options_;
};

class Schedule final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", input_, "One self-profile: a file, a URL or -");
    output_.Declare(arguments);
    arguments.Option("--base", "INPUT", base_, "Also draw this profile, on the same scale");
    arguments.Option("--title", "TEXT", options_.title, "The heading");
    arguments.Option("--force-width", "MILLISECONDS", options_.force_width,
                     "Make the axis at least this long");
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    output_.RefuseToReplace({input_}, base_);
    const Profile profile = OpenOneProfile(input_, read_.Options(console));
    if (base_) options_.base = OpenOneProfile(*base_, read_.Options(console));
    options_.monitor = console.monitor();
    Diagnostics diagnostics;
    output_.Write(console, [&](Sink& sink) {
      diagnostics = Must(WriteSchedule(profile, options_, sink));
      return absl::OkStatus();
    });
    console.Warn(diagnostics);
    return ExitStatus::kDone;
  }

 private:
  std::string input_;
  std::optional<std::string> base_;
  OutputFile output_;
  ReadFlags read_;
  ScheduleOptions options_;
};

class Report final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Positional("INPUT", inputs_, kProfileInputHelp);
    output_.Declare(arguments);
    arguments.Option("--base", "INPUT", base_, "Also show what changed since this");
    arguments.Option("--title", "TEXT", options_.title, "The heading");
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    output_.RefuseToReplace(inputs_, base_);
    const ProfileSet profiles = OpenProfiles(inputs_, read_.Options(console));
    if (base_) options_.base = OpenProfiles({*base_}, read_.Options(console));
    options_.threads = read_.threads();
    options_.monitor = console.monitor();
    output_.Write(console, [&](Sink& sink) {
      console.Warn(Must(WriteReport(profiles, options_, sink)));
      return absl::OkStatus();
    });
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> inputs_;
  std::optional<std::string> base_;
  OutputFile output_;
  ReadFlags read_;
  ReportOptions options_;
};

}  // namespace

std::vector<CommandInfo> RenderCommands() {
  return {
      {"render report", "Write one page on why a build is slow (HTML)", Create<Report>},
      {"render trace", "Write a Chrome trace (JSON)", Create<Trace<TraceFormat::kChrome>>},
      {"render perfetto", "Write a trace in Perfetto's own format",
       Create<Trace<TraceFormat::kPerfetto>>},
      {"render folded", "Write folded stacks", Create<Folded>},
      {"render flamegraph", "Draw a flame graph (SVG)", Create<FlameGraph>},
      {"render schedule", "Draw the codegen schedule (HTML)", Create<Schedule>},
      {"render history", "Chart a store's results over commits (HTML)", CreateRenderHistory},
  };
}

}  // namespace perfkit::cli
