// The results of adding to a history and of pruning it.

#include <set>

#include "analysis/results/series.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"
#include "perfkit/storage/history_store.h"

namespace perfkit {
namespace {

Table FiguresOf(const HistoryAddition& addition) {
  return TableOf(history::SeriesColumns({{"unit"}, {"commit"}, history::RealColumn("value")}),
                 addition.figures, [&](const auto& figure) {
                   return history::SeriesCells(figure.first,
                                               {figure.first.unit, addition.commit, figure.second});
                 });
}

Document Describe(const HistoryAddition& addition) {
  std::set<std::string> names;
  for (const auto& [series, value] : addition.figures) names.insert(series.name);
  return {{Document::Paragraph{Cat("Added ", Counted(addition.figures.size(), "figure"), " of ",
                                   history::ShortCommit(addition.commit), " on ", addition.branch,
                                   ": ", SomeOf(std::vector(names.begin(), names.end())))}}};
}

absl::Status WriteJson(const HistoryAddition& addition, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("commit", addition.commit);
    json.Field("branch", addition.branch);
    json.Field("time", addition.time);
    json.Key("series").Objects(addition.figures, [&](const auto& figure) {
      history::WriteSeriesFields(json, figure.first);
      json.Key("value").Figure(figure.second);
    });
    WriteDiagnosticsField(json, addition.diagnostics);
  });
  return json.Finish();
}

Table ObjectsOf(const HistoryPruning& pruning) {
  return TableOf({{"key"}, {"size", "", Measure::kBytes}}, pruning.removed,
                 [](const BlobInfo& object) { return Cells{object.key, object.size}; });
}

Document Describe(const HistoryPruning& pruning) {
  uint64_t bytes = 0;
  for (const BlobInfo& object : pruning.removed) bytes += object.size;
  return {{Document::Paragraph{Cat(pruning.is_dry_run ? "Would remove " : "Removed ",
                                   Counted(pruning.removed.size(), "object"), " of detail, with ",
                                   FormatBytes(bytes), ". Every figure stays.")}}};
}

absl::Status WriteJson(const HistoryPruning& pruning, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("dry_run", pruning.is_dry_run);
    json.Key("removed").Objects(pruning.removed, [&](const BlobInfo& object) {
      json.Field("key", object.key);
      json.Field("size", object.size);
    });
  });
  return json.Finish();
}

}  // namespace

Result ToResult(const Kept<HistoryAddition>& addition) {
  return Result({.tables = {{"rows", [=] { return FiguresOf(*addition); }}},
                 .describe = [=] { return Describe(*addition); },
                 .write_json = [=](Sink& sink) { return WriteJson(*addition, sink); },
                 .diagnostics = addition->diagnostics});
}

Result ToResult(const Kept<HistoryPruning>& pruning) {
  return Result({.tables = {{"rows", [=] { return ObjectsOf(*pruning); }}},
                 .describe = [=] { return Describe(*pruning); },
                 .write_json = [=](Sink& sink) { return WriteJson(*pruning, sink); }});
}

}  // namespace perfkit
