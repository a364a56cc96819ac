#include "record/cxx/traces.h"

#include <algorithm>
#include <utility>

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/path_text.h"
#include "base/threads/parallel.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"
#include "parsers/clang/trace.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/base/atomic_file.h"
#include "record/recording_files.h"

namespace perfkit::cxx {
namespace {

namespace fs = std::filesystem;

struct Trace {
  RecordedStep::ProfileName name;
  uint64_t wall_time = 0;
  std::vector<std::string> headers;
};

// In the order in which they were written.
absl::StatusOr<std::vector<Trace>> TracesOf(const Note& note, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(note.folder, Depth::kTopLevel));
  std::vector<Trace> traces;
  for (const fs::path& file : files) {
    if (file.extension() != ".json") continue;
    ASSIGN_OR_RETURN(const Profile profile, Profile::Open(file, {.monitor = monitor}));
    ASSIGN_OR_RETURN(const Summary summary, Summarize(profile, {Grouping::kHeader, 1, monitor}));
    const Metadata metadata = summary.metadata.value_or(Metadata());
    Trace& trace = traces.emplace_back(
        Trace{{file, metadata.start_time, metadata.process_id}, summary.wall_time.value_or(0)});
    for (const SummaryRow& row : summary.rows) {
      if (IsItemLabel(row.label)) trace.headers.push_back(row.label);
    }
  }
  std::ranges::sort(traces, {}, [](const Trace& trace) { return trace.name.start_time; });
  return traces;
}

void Attach(const Trace& trace, Tasks& tasks, Task& task) {
  task.step.profile = trace.name;
  task.traced_headers = tasks.FilesAt(task.step.directory, trace.headers);
}

// Takes the first source off `task`, with its share of the time.
Task SplitOff(const Trace& trace, const std::string& source, Tasks& tasks, Task& task) {
  Task part = task;
  RecordedStep& rest = task.step;
  part.step.name = Cat(rest.name, "-", FileNameOf(source), ".o");
  part.step.wall_time = std::min(trace.wall_time, rest.wall_time);
  part.step.cpu_time = static_cast<uint64_t>(static_cast<double>(rest.cpu_time) *
                                             static_cast<double>(part.step.wall_time) /
                                             static_cast<double>(rest.wall_time + 1));
  part.words = {task.words.front(), "-c", source, "-o", part.step.name};
  part.outputs = {tasks.FileAt(rest.directory, part.step.name)};
  Attach(trace, tasks, part);
  rest.start += part.step.wall_time;
  rest.wall_time -= part.step.wall_time;
  rest.cpu_time -= part.step.cpu_time;
  std::erase(task.words, source);
  task.inputs.push_back(part.outputs.front());
  return part;
}

std::string CommandOf(const RecordedStep& step, bool are_fine) {
  const auto flag = [&](const char* setting) {
    const auto found = step.settings.find(setting);
    return found == step.settings.end() ? "" : Cat(found->second, " ");
  };
  return Cat(flag(kProgramSetting), flag(kOptimizationSetting),
             are_fine ? "-ftime-trace-granularity=50 " : "", "-o ", step.name, " ",
             step.source ? Cat("-c ", step.crate.name, " ") : "");
}

bool KeepsAddedFlags(const Note& note) {
  return note.is_clang && std::ranges::any_of(note.arguments, [](const std::string& word) {
           return (word.starts_with("-f") || word.starts_with("-g")) &&
                  (word.substr(2) == "record-gcc-switches" ||
                   word.substr(2) == "record-command-line");
         });
}

// Like its object's, but inside the folder wherever that lies.
fs::path PlaceOf(const RecordedStep& step) {
  fs::path place;
  for (const fs::path& part : fs::path(step.name).relative_path())
    place /= part == ".." ? "up" : part;
  return step.source ? place.replace_extension(".json") : place += ".time-trace";
}

}  // namespace

void GatherTraces(const std::vector<Note>& notes) {
  constexpr uint64_t kTick = 20'000'000;
  for (const Note& note : notes) {
    if (!note.call || (!note.call->asks_for_trace && !note.has_trace_beside)) continue;
    size_t count = 0;
    for (const std::string& name : note.call->Traces()) {
      const fs::path trace = PathFrom(note.directory, name);
      if (!IsRegularFile(trace) || ModificationTime(trace) < note.times.start - kTick) continue;
      std::error_code failed;  // Then the trace is reported as missing.
      fs::copy_file(trace, note.folder / Cat(++count, ".json"), failed);
      if (note.has_trace_beside) fs::remove(trace, failed);
    }
  }
}

absl::Status AddTraces(NotedTasks& noted, const Monitor& monitor) {
  const std::vector<std::pair<size_t, const Note*>> calls(noted.calls.begin(), noted.calls.end());
  std::vector<absl::StatusOr<std::vector<Trace>>> found(calls.size());
  std::vector<std::string> untraced;
  const auto read = [&](size_t at, size_t /*worker*/) {
    found[at] = TracesOf(*calls[at].second, monitor.Silent());
    return absl::OkStatus();
  };
  const auto attach = [&](size_t at) {
    const auto& [index, note] = calls[at];
    const std::vector<std::string>& sources = note->call->sources;
    const std::vector<Trace> traces = std::move(found[at]).value_or(std::vector<Trace>());
    if (traces.size() > 1 && traces.size() == sources.size()) {
      for (size_t each = 0; each < traces.size(); ++each)
        noted.tasks.all.push_back(
            SplitOff(traces[each], sources[each], noted.tasks, noted.tasks.all[index]));
    } else if (!traces.empty()) {
      Attach(traces.front(), noted.tasks, noted.tasks.all[index]);
    } else if (note->is_clang && !sources.empty() && !Lowercase(sources.front()).ends_with(".s")) {
      untraced.push_back(sources.front());
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(RunInParallel(
      {.task = "reading traces", .count = calls.size(), .run = read, .collect = attach}, monitor));
  if (std::ranges::any_of(calls, [](auto& call) { return KeepsAddedFlags(*call.second); })) {
    noted.diagnostics.push_back(Diagnose(
        "flags_in_outputs",
        "the build has clang write its command line into the objects, so they also name the flags "
        "for tracing; build again before you ship or compare them"));
  }
  if (untraced.empty()) return absl::OkStatus();
  noted.diagnostics.push_back(Diagnose("missing_profiles", "there is no trace that can be read of ",
                                       SomeOf(untraced),
                                       "; clang writes none if it fails, and before release 16 "
                                       "none if a file has the trace's name"));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<fs::path>> KeepTraces(const fs::path& folder, bool are_fine,
                                                 RecordedBuild& build) {
  std::vector<fs::path> kept;
  for (RecordedStep& step : build.steps) {
    if (!step.profile) continue;
    ASSIGN_OR_RETURN(std::string text, ReadFile(step.profile->file));
    std::string fields = Cat(",\"", clang::kCommandKey, "\":");
    AppendJsonString(fields, CommandOf(step, are_fine));
    // Before release 11, clang says neither when it started nor as which process.
    if (step.profile->start_time == 0) {
      step.profile->start_time = (((build.start_time + step.start) / 1000) + kept.size()) * 1000;
      fields += Cat(R"(,"beginningOfTime":)", step.profile->start_time / 1000);
    }
    RETURN_IF_ERROR(WriteFile(step.profile->file, text.insert(text.rfind('}'), fields)));
    ASSIGN_OR_RETURN(kept.emplace_back(),
                     MoveWithoutReplacing(step.profile->file, folder / PlaceOf(step)));
    step.profile->file = kept.back().lexically_relative(folder);
  }
  std::ranges::sort(kept, {}, &fs::path::native);
  return kept;
}

}  // namespace perfkit::cxx
