#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {
namespace {

void WriteStepFields(JsonWriter& json, const Explanation::Step& step) {
  json.Field("name", step.name);
  json.Field("kind", step.kind);
  json.Field("package", step.package);
  json.Field("own", step.is_own);
  json.Field("start", step.start);
  json.Field("wall_time", step.wall_time);
  json.Field("cpu_time", step.cpu_time);
  json.Field("peak_memory_bytes", step.peak_memory_bytes);
  json.Field("metadata_time", step.metadata_time);
  json.Field("slack", step.slack);
  json.Key("needs").Values(step.needs);
  json.Key("features").Values(step.features);
  json.Field("cause", step.cause);
  json.Field("reason", step.reason);
}

void WriteFindingFields(JsonWriter& json, const Explanation::Finding& finding) {
  json.Field("code", finding.code);
  json.Field("subject", finding.subject);
  json.Field("location", finding.location);
  json.Field("cpu_saving", finding.cpu_saving);
  json.Field("wall_saving", finding.wall_saving);
  json.Field("problem", finding.problem);
  json.Field("advice", finding.advice);
}

void WriteDependencyFields(JsonWriter& json, const Explanation::Dependency& dependency) {
  json.Field("name", dependency.name);
  json.Field("location", dependency.location);
  json.Field("cpu_saving", dependency.cpu_saving);
  json.Field("wall_saving", dependency.wall_saving);
  json.Key("features").Values(dependency.features);
  json.Key("pulls_in").Values(dependency.pulls_in);
}

}  // namespace

absl::Status WriteExplanationJson(const Explanation& explanation, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("run_id", explanation.run_id);
    json.Field("compiler", explanation.compiler);
    json.Key("command").Values(explanation.command);
    json.Field("wall_time", explanation.wall_time);
    json.Field("cpu_time", explanation.cpu_time);
    json.Field("cpu_time_is_estimated", explanation.is_cpu_time_estimated);
    json.Field("cores", explanation.cores);
    json.Field("percent_cores_used", explanation.PercentOfCoresUsed());
    json.Field("has_items", explanation.has_items);
    json.Field("replayed_wall_time", explanation.replayed_wall_time);
    json.Field("predicted_cores", explanation.predicted_cores);
    json.Field("predicted_wall_time", explanation.predicted_wall_time);
    json.Field("predicted_cpu_time", explanation.predicted_cpu_time);
    json.Field("critical_path_time", explanation.CriticalPathTime());
    json.Key("critical_path").Array(explanation.critical_path, [&](auto& step) {
      json.Value(step.name);
    });
    json.Key("findings").Objects(explanation.findings, [&](auto& each) {
      WriteFindingFields(json, each);
    });
    json.Key("dependencies").Objects(explanation.dependencies, [&](auto& each) {
      WriteDependencyFields(json, each);
    });
    json.Key("headers").Objects(explanation.headers, [&](const Explanation::Header& each) {
      json.Field("name", each.name);
      json.Field("files", each.files);
      json.Field("cpu_time", each.cpu_time);
      json.Field("wall_time", each.wall_time);
    });
    json.Key("steps").Objects(explanation.steps, [&](auto& each) { WriteStepFields(json, each); });
    json.Key("fresh").Values(explanation.fresh);
    WriteDiagnosticsField(json, explanation.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
