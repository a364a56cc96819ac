#include "perfkit/render/schedule.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/dialects/rustc/crate_identity.h"
#include "analysis/events/each_member.h"
#include "analysis/events/walk.h"
#include "base/containers.h"
#include "base/text/escape.h"
#include "render/page.h"

namespace perfkit {
namespace {

// In the order that assets/schedule.js explains them in.
constexpr std::array<std::string_view, 3> kStages = {"codegen_module", "codegen_module_optimize",
                                                     "codegen_module_perform_lto"};

struct Task {
  uint32_t thread = 0;
  size_t stage = 0;
  uint64_t start = 0;
  uint64_t end = 0;
  std::string codegen_unit;  // Empty unless arguments were recorded.
};

struct Run {
  std::string crate;
  std::vector<Task> tasks;  // By start, and the longer first.
  Diagnostics diagnostics;
};

class TaskFinder {
 public:
  struct State {};

  TaskFinder(const events::Store& store, events::Labels& labels)
      : strings_(store, events::StringReader::kSequentialCache) {
    std::ranges::transform(kStages, labels_.begin(),
                           [&](std::string_view stage) { return labels.NumberOf(stage); });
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

  std::array<uint32_t, kStages.size()> labels_{};
  events::StringReader strings_;
  std::vector<Task> tasks_;
};

absl::StatusOr<Run> ReadRun(const Profile& profile, const Monitor& monitor) {
  events::Labels labels(profile.store());
  TaskFinder finder(profile.store(), labels);
  ASSIGN_OR_RETURN(Timeline timeline, WalkNesting(profile.store(), labels, finder, monitor));
  Run run{.crate = IdentifyCrate(profile.name(), profile.metadata()).Label(),
          .tasks = finder.Take(),
          .diagnostics = std::move(timeline.diagnostics)};
  if (run.tasks.empty()) {
    return InFile(profile.name(),
                  FailedPrecondition("the profile has no code generation to draw; record a build "
                                     "that compiles something, not a check or an unchanged "
                                     "incremental build"));
  }
  std::ranges::sort(run.tasks, [](const Task& a, const Task& b) {
    return std::tie(a.start, b.end, a.thread, a.stage, a.codegen_unit) <
           std::tie(b.start, a.end, b.thread, b.stage, b.codegen_unit);
  });
  return run;
}

void WriteRun(JsonWriter& json, const Run& run) {
  const uint64_t origin = run.tasks.front().start;
  json.Object([&] {
    json.Field("crate", run.crate);
    json.Key("tasks").Objects(run.tasks, [&](const Task& task) {
      json.Field("thread", task.thread);
      json.Field("stage", task.stage);
      json.Field("start", task.start - origin);
      json.Field("end", task.end - origin);
      json.Field("name", task.codegen_unit);
    });
  });
}

}  // namespace

absl::StatusOr<Diagnostics> WriteSchedule(const Profile& profile, const ScheduleOptions& options,
                                          Sink& sink) {
  ASSIGN_OR_RETURN(Run run, ReadRun(profile, options.monitor));
  std::optional<Run> base;
  if (options.base) {
    RETURN_IF_ERROR(CheckSameUnit(profile.unit(), options.base->unit(), options.base->name()));
    ASSIGN_OR_RETURN(base, ReadRun(*options.base, options.monitor));
    Append(run.diagnostics, base->diagnostics);
  }

  const auto write_fields = [&](JsonWriter& json) {
    json.Field("unit", profile.unit().name);
    json.Field("leastWidth", static_cast<double>(options.force_width) * 1e6);
    json.Key("stages").Array(kStages, [&](std::string_view stage) { json.Value(stage); });
    WriteRun(json.Key("run"), run);
    if (base) WriteRun(json.Key("base"), *base);
  };
  ASSIGN_OR_RETURN(const std::string data, PageData(write_fields));
  const std::string title = options.title.empty() ? "Codegen schedule" : options.title;
  RETURN_IF_ERROR(
      WritePage("schedule.html", {{"title", EscapeMarkup(title)}, {"data", data}}, sink));
  return std::move(run.diagnostics);
}

}  // namespace perfkit
