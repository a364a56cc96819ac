#include "perfkit/render/schedule.h"

#include <utility>

#include "analysis/build/schedule.h"
#include "analysis/events/each_member.h"
#include "base/containers.h"
#include "base/text/escape.h"
#include "render/page.h"

namespace perfkit {
namespace {

void WriteRun(JsonWriter& json, const CodegenSchedule& run) {
  const uint64_t origin = run.tasks.front().start;
  json.Object([&] {
    json.Field("crate", run.crate);
    json.Key("tasks").Objects(run.tasks, [&](const CodegenSchedule::Task& task) {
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
  ASSIGN_OR_RETURN(CodegenSchedule run, ReadSchedule(profile, options.monitor));
  std::optional<CodegenSchedule> base;
  if (options.base) {
    RETURN_IF_ERROR(CheckSameUnit(profile.unit(), options.base->unit(), options.base->name()));
    ASSIGN_OR_RETURN(base, ReadSchedule(*options.base, options.monitor));
    Append(run.diagnostics, base->diagnostics);
  }

  const auto write_fields = [&](JsonWriter& json) {
    json.Field("unit", profile.unit().name);
    json.Field("leastWidth", static_cast<double>(options.force_width) * 1e6);
    json.Key("stages").Array(run.stages, [&](std::string_view stage) { json.Value(stage); });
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
