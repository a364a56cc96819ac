#include "record/cxx/tasks.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/saturating.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "model/diagnostic_codes.h"
#include "parsers/ninja/folder.h"

namespace perfkit::cxx {
namespace {

using Words = std::vector<std::string>;

// The last value of a flag such as -j, joined to it or after it.
std::optional<std::string> ValueOf(const Words& flags, std::string_view flag) {
  std::optional<std::string> value;
  for (size_t at = 0; at < flags.size(); ++at) {
    if (flags[at].starts_with(flag))
      value = flags[at] == flag && at + 1 < flags.size() ? flags[at + 1]
                                                         : flags[at].substr(flag.size());
  }
  return value;
}

// A command that runs others, as a recursive make does, is no step. Those inside it start after all
// that it needs, and what needs it waits for them all.
class TaskMaker {
 public:
  TaskMaker(const std::vector<Note>& notes, uint64_t start_time)
      : notes_(&notes), start_time_(start_time), parts_(notes.size()), groups_(notes.size()) {
    for (const Note& note : notes) {
      if (note.inside) parts_[*note.inside].push_back(&note);
    }
    tasks().folder = notes.front().directory;
  }

  absl::Status AddManifests(const Monitor& monitor) {
    std::set<std::pair<std::string, std::string>> seen;
    for (const Note& note : *notes_) {
      const std::string manifest = ValueOf(note.flags, "-f").value_or("build.ninja");
      if (!note.is_ninjas() || !seen.emplace(note.directory, manifest).second) continue;
      const absl::Status read =
          ninja::AddTasks({note.directory, manifest}, {.monitor = monitor}, tasks()).status();
      if (!read.ok() && !IsFaultOfInput(read)) return read;
      if (!read.ok())
        made_.diagnostics.push_back(
            Diagnose("unrecorded_work", "some edges may be missing: ", read));
    }
    for (size_t index = 0; index < tasks().all.size(); ++index) {
      Task& task = tasks().all[index];
      edges_.emplace(std::pair(task.step.directory, task.words), index);
      task.step.cause = Cause::kFresh;
      task.step.start = 0;
    }
    return absl::OkStatus();
  }

  NotedTasks Make() && {
    for (size_t index = 0; index < notes_->size(); ++index) {
      const Note& note = (*notes_)[index];
      if (!note.inside) StartRoundIfNew(note);
      if (!note.inside || groups_[*note.inside]) Add(index);
    }
    // Such are the lines that print progress.
    constexpr uint64_t kMoment = 200'000'000;
    for (const size_t task : recipes_) {
      Task& line = tasks().all[task];
      line.has_times &= made_.calls.contains(task) || line.step.wall_time > kMoment ||
                        IsRegularFile(PathFrom(tasks().folder, line.step.name));
    }
    return std::move(made_);
  }

 private:
  struct Group {
    size_t task = 0;
    uint32_t start = 0;  // A file that stands for all that it needs.
  };

  Tasks& tasks() { return made_.tasks; }

  uint32_t Marker(std::string_view what, size_t task) {
    return tasks().files.Intern(Cat(what, " of ", task));
  }

  void StartRoundIfNew(const Note& note) {
    if (note.parent != last_parent_ && note.times.start >= last_end_ && last_end_ > 0) ++round_;
    last_parent_ = note.parent;
    last_end_ = std::max(last_end_, note.times.end);
  }

  void Add(size_t index) {
    const Note& note = (*notes_)[index];
    const std::vector<const Note*>& parts = parts_[index];
    const bool is_group = parts.size() > 1 || (parts.size() == 1 && !parts[0]->tool.empty());
    const Note* only_part = parts.size() == 1 && !is_group ? parts[0] : nullptr;
    const Note* call = note.call ? &note : only_part;
    const size_t task = TaskFor(note, is_group, call != nullptr);
    if (note.inside) {
      const Group& outer = *groups_[*note.inside];
      tasks().all[task].order_only.push_back(outer.start);
      tasks().all[outer.task].inputs.push_back(Marker("end", task));
    }
    if (!is_group) {
      AddRun(note, tasks().all[task]);
      if (call != nullptr) AddCall(*call, task, !note.is_ninjas());
      return;
    }
    Task& whole = tasks().all[task];
    whole.has_times = false;
    groups_[index] = {task, Marker("start", task)};
    Task start{
        .outputs = {groups_[index]->start}, .inputs = whole.inputs, .order_only = whole.order_only};
    tasks().all.push_back(std::move(start));
  }

  // The lines of one of make's recipes are one task, unless several run a compiler.
  size_t TaskFor(const Note& note, bool is_group, bool has_call) {
    const Words words = note.Command();
    size_t task = tasks().all.size();
    const auto last = last_lines_.find({note.parent, note.target});
    if (const auto edge = edges_.extract({note.directory, words}); edge && note.is_ninjas()) {
      task = edge.mapped();
    } else if (last != last_lines_.end() && tasks().all[last->second].has_times && !is_group &&
               !(has_call && made_.calls.contains(last->second))) {
      task = last->second;
    } else {
      const std::string target =
          PathFrom(note.directory, note.target.empty() ? words.front() : note.target);
      Task added{.step = {.name = std::string(RelativeIfInside(tasks().folder, target)),
                          .cause = Cause::kFresh,
                          .directory = note.directory},
                 .words = words,
                 .inputs = tasks().FilesAt(note.directory, note.prerequisites),
                 .order_only = tasks().FilesAt(note.directory, note.order_only)};
      if (!note.target.empty()) added.outputs.push_back(tasks().FileAt("", target));
      if (last != last_lines_.end()) added.inputs.push_back(Marker("end", last->second));
      tasks().all.push_back(std::move(added));
    }
    tasks().all[task].outputs.push_back(Marker("end", task));
    if (!note.is_makes()) return task;
    recipes_.insert(task);
    last_lines_[{note.parent, note.target}] = task;
    return task;
  }

  void AddRun(const Note& note, Task& task) const {
    RecordedStep& step = task.step;
    if (step.is_fresh()) {
      step.cause = Cause::kOther;
      step.start = SaturatingSubtract(note.times.start, start_time_);
      step.cpu_time = 0;
    }
    task.has_times = true;
    step.round = round_;
    step.wall_time = SaturatingSubtract(note.times.end, start_time_ + step.start);
    step.cpu_time += note.times.cpu_time;
    step.is_cpu_time_estimated = false;
    step.peak_memory_bytes = std::max(step.peak_memory_bytes, note.times.peak_memory_bytes);
  }

  void AddCall(const Note& note, size_t index, bool names_task) {
    made_.calls[index] = &note;
    Task& task = tasks().all[index];
    const ToolCall& call = *note.call;
    task.words = note.arguments;
    task.step.directory = note.directory;
    task.step.was_cached = note.was_cached;
    task.depfile = call.depfile.empty() ? (note.folder / "headers").native()
                                        : PathFrom(note.directory, call.depfile);
    if (!names_task) return;
    const uint32_t output = tasks().FileAt(note.directory, call.output);
    task.step.name = RelativeIfInside(tasks().folder, tasks().files[output]);
    task.outputs.push_back(output);
    for (const uint32_t input : tasks().FilesAt(note.directory, note.arguments)) {
      if (input != output) task.inputs.push_back(input);
    }
  }

  const std::vector<Note>* notes_;
  uint64_t start_time_;
  NotedTasks made_;
  std::vector<std::vector<const Note*>> parts_;
  std::vector<std::optional<Group>> groups_;
  std::multimap<std::pair<std::string, Words>, size_t> edges_;        // By folder and command.
  std::map<std::pair<std::string, std::string>, size_t> last_lines_;  // By make and target.
  std::set<size_t> recipes_;
  uint64_t round_ = 0;
  std::string last_parent_;
  uint64_t last_end_ = 0;
};

}  // namespace

absl::StatusOr<NotedTasks> TasksOf(const std::vector<Note>& notes, uint64_t start_time,
                                   const Monitor& monitor) {
  TaskMaker maker(notes, start_time);
  RETURN_IF_ERROR(maker.AddManifests(monitor));
  return std::move(maker).Make();
}

uint64_t JobsOf(const std::vector<Note>& notes, uint64_t processors) {
  uint64_t jobs = 1;
  for (const Note& note : notes) {
    const std::optional<std::string> value = ValueOf(note.flags, "-j");
    // make's -j without a number is no limit, and so is ninja's 0.
    const uint64_t given = value ? ParseNumber<uint64_t>(*value).value_or(0) : 1;
    jobs = std::max(jobs, given == 0 || (!value && note.is_ninjas()) ? processors : given);
  }
  return jobs;
}

}  // namespace perfkit::cxx
