#include "parsers/cxx/tasks.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "base/text/utf8.h"
#include "model/distinct_names.h"
#include "parsers/cxx/layout.h"
#include "parsers/cxx/project.h"
#include "parsers/cxx/task_order.h"

namespace perfkit::cxx {
namespace {

class StepMaker {
 public:
  StepMaker(Tasks& tasks, RecordedBuild& build)
      : tasks_(&tasks), build_(&build), project_(Project::Of(tasks)) {
    build.root = project_.root;
  }

  void Add(OrderedTask ordered) {
    const Task& task = tasks_->all[ordered.task];
    RecordedStep step = task.step;
    step.name = names_.Take(step.name);
    step.needs = std::move(ordered.needs);
    step.crate.name = FileNameOf(task.step.name);
    step.is_own = !IsVendored(task.step.name);
    // So that a fresh step does not start a round of its own.
    if (step.is_fresh() && !build_->steps.empty()) step.round = build_->steps.back().round;
    const std::optional<ToolCall> call = ToolCall::In(task.words);
    step.kind = KindOf(task, call);
    if (call && step.kind != StepKind::kCommand) step.settings = call->settings;
    if (step.kind == StepKind::kCompile) AddSources(task, call, step);
    if (!step.is_fresh() && task.started_before > 0) FindCause(task, step);
    for (const uint32_t output : task.outputs) makers_[output] = build_->steps.size();
    build_->steps.push_back(std::move(step));
  }

  void Finish() && {
    for (const auto& [file, index] : indexes_) {
      if (makers_.contains(file)) build_->files[index].made_by = makers_[file];
    }
    std::map<std::string, size_t> uses;
    for (const RecordedStep& step : build_->steps) uses[step.crate.name] += step.source ? 1 : 0;
    for (RecordedStep& step : build_->steps) {
      if (step.source && uses[step.crate.name] > 1)
        step.crate.role = step.package.empty() ? step.name : step.package;
    }
  }

 private:
  static StepKind KindOf(const Task& task, const std::optional<ToolCall>& call) {
    if (call) return call->sources.empty() ? StepKind::kLink : StepKind::kCompile;
    const std::string& name = task.step.name;
    return name.ends_with(".o") || name.ends_with(".obj") ? StepKind::kCompile : StepKind::kCommand;
  }

  void AddSources(const Task& task, const std::optional<ToolCall>& call, RecordedStep& step) {
    const ObjectPlace place = PlaceOfObject(task.step.name);
    step.package = place.target;
    step.crate.name = WithoutExtension(place.name);
    if (call) {
      step.source = IndexOf(tasks_->FileAt(step.directory, call->sources.front()));
      const SourceFile& source = build_->files[*step.source];
      step.crate.name = project_.NameOf(source.path);
      step.location = Cat(RelativeIfInside(project_.root, source.path), ":1");
      step.is_own = source.is_own;
    }
    std::set<uint32_t> headers;
    for (const uint32_t header : task.headers) headers.insert(IndexOf(header));
    for (const uint32_t header : task.traced_headers) headers.insert(IndexOf(header));
    if (step.source) headers.erase(*step.source);
    step.headers.assign(headers.begin(), headers.end());
  }

  void FindCause(const Task& task, RecordedStep& step) {
    std::vector<uint32_t> files = step.headers;
    if (step.source) files.push_back(*step.source);
    for (const uint32_t index : files) {
      const SourceFile& file = build_->files[index];
      if (!file.is_own) continue;
      const auto [known, is_new] = written_.try_emplace(index);
      if (is_new) known->second = ModificationTime(file.path).value_or(0);
      if (known->second <= task.started_before || known->second > task.last_started) continue;
      step.cause = Cause::kSource;
      step.changed = file.path;
      step.reason = Cat(RelativeIfInside(project_.root, file.path), " changed");
    }
  }

  uint32_t IndexOf(uint32_t file) {
    const auto [known, is_new] = indexes_.try_emplace(file, build_->files.size());
    const std::string& path = tasks_->files[file];
    if (is_new) build_->files.push_back({.path = path, .is_own = project_.Owns(path)});
    return known->second;
  }

  Tasks* tasks_;
  RecordedBuild* build_;
  Project project_;
  DistinctNames names_;
  std::map<uint32_t, uint32_t> indexes_;  // In the build's files.
  std::map<uint32_t, size_t> makers_;
  std::map<uint32_t, uint64_t> written_;
};

}  // namespace

uint32_t Tasks::FileAt(std::string_view directory, std::string_view path) {
  return files.Intern(ToValidUtf8(PathFrom(directory, path)));
}

std::vector<uint32_t> Tasks::FilesAt(std::string_view directory,
                                     std::span<const std::string> paths) {
  std::vector<uint32_t> numbers;
  numbers.reserve(paths.size());
  for (const std::string& path : paths) numbers.push_back(FileAt(directory, path));
  return numbers;
}

absl::Status AddSteps(Tasks tasks, RecordedBuild& build) {
  if (std::cmp_greater(std::ranges::count_if(tasks.all, &Task::has_times),
                       RecordedBuild::kMostSteps)) {
    return FailedPrecondition("a build may have at most ",
                              Counted(RecordedBuild::kMostSteps, "step"));
  }
  for (Task& task : tasks.all) {
    if (!task.has_times || !task.headers.empty() || !IsRegularFile(task.depfile)) continue;
    task.headers =
        tasks.FilesAt(task.step.directory, InputsInDepfile(ReadFile(task.depfile).value_or("")));
  }
  StepMaker maker(tasks, build);
  for (OrderedTask& ordered : InOrderOfNeeds(tasks)) maker.Add(std::move(ordered));
  std::move(maker).Finish();
  build.jobs = std::max(build.jobs, MostAtOnce(build.steps));
  return absl::OkStatus();
}

}  // namespace perfkit::cxx
