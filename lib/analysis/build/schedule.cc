#include "analysis/build/schedule.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {
namespace {

using Task = CodegenSchedule::Task;

class TaskFinder {
 public:
  struct State {};

  TaskFinder(const Profile& profile, events::Labels& labels)
      : strings_(profile.store(), events::StringReader::kSequentialCache) {
    for (const std::string_view stage : DialectOf(profile).schedule_stages) {
      labels_.push_back(labels.NumberOf(stage));
    }
  }

  State Enter(const Interval& interval, const State& /*parent*/) {
    for (size_t stage = 0; stage < labels_.size(); ++stage) {
      if (labels_[stage] != interval.name.label()) continue;
      tasks_.push_back({interval.thread, stage, interval.start, interval.end, UnitOf(interval)});
    }
    return {};
  }

  void Leave(const State& /*state*/, uint64_t /*self*/) {}
  const absl::Status& status() const { return strings_.status(); }

  std::vector<Task> Take() { return std::move(tasks_); }

 private:
  std::string UnitOf(const Interval& interval) {
    if (!interval.name.has_arguments()) return "";
    const auto arguments = strings_.Arguments(interval.event_id);
    return arguments.empty() ? "" : std::string(arguments.front());
  }

  std::vector<uint32_t> labels_;  // By stage.
  events::StringReader strings_;
  std::vector<Task> tasks_;
};

}  // namespace

absl::StatusOr<CodegenSchedule> ReadSchedule(const Profile& profile, const Monitor& monitor) {
  if (DialectOf(profile).schedule_stages.empty()) {
    return InFile(profile.name(),
                  FailedPrecondition(
                      DialectOf(profile).compiler,
                      " has no schedule, since it compiles on one thread; draw a trace instead"));
  }
  events::Labels labels(profile.store());
  TaskFinder finder(profile, labels);
  ASSIGN_OR_RETURN(Timeline timeline, WalkNesting(profile.store(), labels, finder, monitor));
  ExcuseUnknownLabels(profile, labels, timeline);
  CodegenSchedule schedule{.crate = CrateOf(profile).Label(),
                           .stages = DialectOf(profile).schedule_stages,
                           .tasks = finder.Take(),
                           .diagnostics = std::move(timeline.diagnostics)};
  if (schedule.tasks.empty()) {
    return InFile(profile.name(),
                  FailedPrecondition("the profile has no code generation to draw; record a build "
                                     "that compiles something, not a check or an unchanged "
                                     "incremental build"));
  }
  std::ranges::sort(schedule.tasks, [](const Task& a, const Task& b) {
    return std::tie(a.start, b.end, a.thread, a.stage, a.codegen_unit) <
           std::tie(b.start, a.end, b.thread, b.stage, b.codegen_unit);
  });
  return schedule;
}

}  // namespace perfkit
