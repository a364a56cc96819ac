#include "parsers/build_folder.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "model/diagnostic_codes.h"
#include "parsers/compressed_names.h"
#include "parsers/cxx/layout.h"
#include "parsers/ninja/folder.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

constexpr uint64_t kSecond = 1'000'000'000;

bool WasWrittenBefore(const fs::path& file, uint64_t time) {
  constexpr uint64_t kTick = 20'000'000;
  const uint64_t written = ModificationTime(file).value_or(time);
  // An archive may have kept whole seconds only.
  return written + (written % kSecond == 0 ? 2 * kSecond : kTick) < time;
}

// clang writes the trace last, but copying a folder may stamp the object a little later.
bool IsOlderThanItsObject(const fs::path& trace) {
  const auto object = ModificationTime(fs::path(trace).replace_extension(".o"));
  return object > kSecond && WasWrittenBefore(trace, *object - kSecond);
}

// Those that ninja has not compiled since they were edited, as when the build failed.
std::vector<std::string> EditedSinceTraced(const RecordedBuild& build) {
  std::vector<uint64_t> first_traced(build.files.size(), UINT64_MAX);
  for (const RecordedStep& step : build.steps) {
    if (!step.profile || !step.source) continue;
    const uint64_t traced = ModificationTime(step.profile->file).value_or(UINT64_MAX);
    for (const uint32_t file : step.headers)
      first_traced[file] = std::min(first_traced[file], traced);
    first_traced[*step.source] = std::min(first_traced[*step.source], traced);
  }
  std::vector<std::string> edited;
  for (size_t index = 0; index < build.files.size(); ++index) {
    const SourceFile& file = build.files[index];
    if (file.is_own && !file.made_by &&
        ModificationTime(file.path).value_or(0) > first_traced[index]) {
      edited.emplace_back(RelativeIfInside(build.root, file.path));
    }
  }
  return edited;
}

class TraceSorter {
 public:
  TraceSorter(const BuildFolders& folders, const ReadOptions& options, Found& found)
      : folders_(&folders), options_(&options), found_(&found) {}

  absl::Status Sort() && {
    const auto relative = [&](const fs::path& path) {
      return NormalPath(path.lexically_relative(folders_->top).native());
    };
    // By their paths from the top, which puts a folder before those inside it.
    std::map<std::string, Paths> by_folder;
    for (const fs::path& folder : folders_->ninja_folders) by_folder[relative(folder)];
    if (!folders_->ninja_log.empty()) by_folder["."];
    const auto holder_of = [&](std::string_view path) {
      for (path = FolderNameOf(path); !path.empty(); path = FolderNameOf(path)) {
        if (const auto found = by_folder.find(std::string(path)); found != by_folder.end())
          return found;
      }
      return by_folder.find(".");
    };
    for (const fs::path& trace : folders_->traces) {
      const std::string path = relative(trace);
      if (cxx::IsOfProbe(path)) continue;
      const auto holder = holder_of(path);
      holder != by_folder.end() ? holder->second.push_back(trace) : AddUnlisted(trace);
    }
    for (const auto& [folder, traces] : by_folder) {
      if (cxx::IsOfProbe(folder)) continue;
      const bool is_outermost = folder == "." || holder_of(folder) == by_folder.end();
      const absl::Status added = AddNinjaFolder(folder, traces, is_outermost);
      if (added.ok()) continue;
      if (!IsFaultOfInput(added) || folders_->traces.empty()) return added;
      found_->diagnostics.push_back(Diagnose("skipped_file", "skipped ninja's files: ", added));
      for (const fs::path& trace : traces) AddUnlisted(trace);
    }
    std::ranges::sort(found_->profiles, {}, &fs::path::native);
    if (stale_.empty()) return absl::OkStatus();
    found_->diagnostics.push_back(
        Diagnose("stale_traces", "left out ", Counted(stale_.size(), "trace"),
                 " of files that are no longer built, or were built again without tracing: ",
                 SomeOf(stale_)));
    return absl::OkStatus();
  }

 private:
  void Add(const fs::path& trace, bool is_stale) {
    is_stale ? stale_.push_back(trace) : found_->profiles.push_back(trace);
  }

  void AddUnlisted(const fs::path& trace) { Add(trace, IsOlderThanItsObject(trace)); }

  // The task that would write each trace.
  static std::map<uint32_t, cxx::Task*> WritersOfTraces(cxx::Tasks& tasks) {
    std::map<uint32_t, cxx::Task*> writers;
    for (cxx::Task& task : tasks.all) {
      // A wrapper may hide the compiler, and a log alone has no commands.
      const cxx::ToolCall call =
          cxx::ToolCall::In(task.words)
              .value_or(cxx::ToolCall{.output = task.step.name, .stops_at_object = true});
      for (const uint32_t trace : tasks.FilesAt(task.step.directory, call.Traces())) {
        if (call.stops_at_object || !writers.contains(trace)) writers[trace] = &task;
      }
    }
    return writers;
  }

  absl::Status AddNinjaFolder(const std::string& inner, const Paths& traces, bool is_outermost) {
    const fs::path folder = inner == "." ? folders_->top : folders_->top / inner;
    cxx::Tasks tasks;
    ASSIGN_OR_RETURN(
        const ninja::FolderFacts facts,
        ninja::AddTasks({.folder = folder, .log = inner == "." ? folders_->ninja_log : ""},
                        *options_, tasks));
    const std::map<uint32_t, cxx::Task*> writers = WritersOfTraces(tasks);
    std::vector<std::pair<fs::path, bool>> verdicts;
    for (const fs::path& trace : traces) {
      const fs::path relative = trace.lexically_relative(folder);
      const auto writer =
          writers.find(tasks.FileAt(tasks.folder, WithoutCompression(relative.native())));
      const bool is_stale = writer == writers.end()
                                ? facts.has_manifest
                                : WasWrittenBefore(trace, writer->second->last_started);
      if (!is_stale && writer != writers.end()) writer->second->step.profile = {trace};
      verdicts.emplace_back(trace, is_stale);
    }

    RecordedBuild build{.tool = "ninja", .start_time = facts.start_time, .jobs = facts.jobs};
    if (is_outermost) RETURN_IF_ERROR(cxx::AddSteps(std::move(tasks), build));
    for (const auto& [trace, is_stale] : verdicts) Add(trace, is_stale);
    if (const std::vector<std::string> edited = EditedSinceTraced(build); !edited.empty()) {
      found_->diagnostics.push_back(
          Diagnose("out_of_date", "the traces are older than an edit to ", SomeOf(edited)));
    }
    // The log does not tell how many processors there were, nor which steps used theirs.
    build.processors = build.jobs;
    for (const RecordedStep& step : build.steps) {
      if (step.is_fresh()) continue;
      build.wall_time = std::max(build.wall_time, step.end());
      build.cpu_time += step.cpu_time;
    }
    if (!std::ranges::all_of(build.steps, &RecordedStep::is_fresh))
      found_->builds.push_back(std::make_shared<const RecordedBuild>(std::move(build)));
    return absl::OkStatus();
  }

  const BuildFolders* folders_;
  const ReadOptions* options_;
  Found* found_;
  std::vector<std::string> stale_;
};

}  // namespace

absl::Status AddBuildFolders(const BuildFolders& folders, const ReadOptions& options,
                             Found& found) {
  return TraceSorter(folders, options, found).Sort();
}

}  // namespace perfkit
