// The result of a branch's history.

#include <algorithm>
#include <map>

#include "analysis/results/series.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace history {
namespace {

using Step = History::Change;

const char* KindOf(const Step& change) {
  return change.kind == Step::Kind::kStep ? "step" : "drift";
}

// There may be millions, so each series' texts are numbered once.
Table PointsOf(const History& history) {
  Table of_series =
      TableOf(SeriesColumns({{"unit"}}), history.series,
              [](const History::Series& each) { return SeriesCells(each.info, {each.info.unit}); });
  Table of_commits = TableOf({{"commit"}, IdColumn("time")}, history.commits,
                             [](const History::Commit& each) { return Cells{each.id, each.time}; });
  Table points;
  const auto spread = [&](Table& table, const auto& row_of) {
    for (Column& column : table.columns) {
      const std::vector<int64_t> by_row = std::exchange(column.integers, {});
      for (size_t series = 0; series < history.series.size(); ++series) {
        for (const History::Point& point : history.series[series].points)
          column.integers.push_back(by_row[row_of(series, point)]);
      }
      points.columns.push_back(std::move(column));
    }
  };
  spread(of_series, [](size_t series, const History::Point&) { return series; });
  spread(of_commits, [](size_t, const History::Point& point) { return point.commit; });
  Column& values = points.columns.emplace_back(Column{{"value", "value", Measure::kReal}});
  for (const History::Series& series : history.series) {
    for (const History::Point& point : series.points) values.reals.push_back(point.value);
  }
  return points;
}

Table SeriesOf(const History& history) {
  return TableOf(SeriesColumns({{"unit"},
                                IdColumn("more_is_better"),
                                IdColumn("main"),
                                CountColumn("points"),
                                RealColumn("latest")}),
                 history.series, [](const History::Series& each) {
                   return SeriesCells(each.info, {each.info.unit, int{each.info.more_is_better},
                                                  int{each.info.is_main}, each.points.size(),
                                                  each.points.back().value});
                 });
}

Table ChangesOf(const History& history) {
  return TableOf(
      SeriesColumns({{"kind"},
                     {"commit"},
                     {"base_commit"},
                     {"last_commit"},
                     IdColumn("one_commit"),
                     RealColumn("before"),
                     RealColumn("after"),
                     PercentColumn("percent"),
                     IdColumn("worse")}),
      history.findings, [&](const History::Finding& finding) {
        const History::Series& series = history.series[finding.series];
        const Step& change = series.changes[finding.change];
        return SeriesCells(
            series.info,
            {KindOf(change), history.commits[change.commit].id, history.commits[change.base].id,
             history.commits[change.last].id, int{change.is_one_commit}, change.before,
             change.after, change.percent, int{change.is_worse}});
      });
}

Table CausesOf(const History& history) {
  TableBuilder table = CauseTable();
  for (const auto& [series, index] : history.findings) {
    const Step& change = history.series[series].changes[index];
    AddCauses(table, history.series[series].info, history.commits[change.commit].id, change.causes);
  }
  return std::move(table).Finish();
}

// A range is written as git takes it.
std::string PlaceOf(const History& history, const Step& change) {
  const auto name = [&](size_t commit) { return ShortCommit(history.commits[commit].id); };
  if (change.is_one_commit) return name(change.commit);
  const std::string range = Cat(name(change.base), "..", name(change.last));
  const bool has_favourite = change.kind == Step::Kind::kStep &&
                             (change.commit != change.last || change.commit > change.base + 1);
  return has_favourite ? Cat(range, ", likely ", name(change.commit)) : range;
}

// The part that moved most in the direction of the whole.
std::string CulpritOf(const Step& change) {
  const auto found = std::ranges::find_if(change.causes.parts, [&](const Causes::Part& part) {
    return (part.change.value_or(0) > part.base.value_or(0)) == (change.after > change.before);
  });
  return found == change.causes.parts.end() ? "" : ShortenedTo(60, found->name);
}

Document Describe(const History& history, size_t top) {
  SeriesNames names;
  for (const History::Series& series : history.series) names.Add(series.info);
  TableBuilder table({{"name", "Series"},
                      {"measure", "Measure"},
                      PercentColumn("percent", "Change"),
                      {"kind", "Kind"},
                      {"commits", "Commit"},
                      {"cause", "Largest cause"}});
  size_t main = 0;
  for (const auto& [place, index] : history.findings) {
    const History::Series& series = history.series[place];
    const Step& change = series.changes[index];
    if (!series.info.is_main || (++main > top && top > 0)) continue;
    table.AddRow({names.Of(series.info), series.info.measure, change.percent,
                  Cat(KindOf(change), change.is_worse ? ", worse" : ", better"),
                  PlaceOf(history, change), CulpritOf(change)});
  }
  Document document{{Document::Paragraph{Cat(
      history.branch, " has ", FormatCount(history.series.size()), " series over ",
      Counted(history.commits.size(), "commit"), ", up to ", ShortCommit(history.commits.back().id),
      ".", main == 0 ? " No main measure has a step or a drift." : "")}}};
  if (main > 0) document.blocks.emplace_back(std::move(table).Finish());
  if (top > 0 && main > top)
    document.blocks.emplace_back(
        Document::Paragraph{Cat("Left out: ", Counted(main - top, "smaller change"), ".")});
  if (const size_t others = history.findings.size() - main; others > 0) {
    document.blocks.emplace_back(
        Document::Paragraph{Cat("Other measures have ", Counted(others, "change"),
                                ". To see them, choose a measure with --measure.")});
  }
  return document;
}

absl::Status WriteJson(const History& history, Sink& sink) {
  JsonWriter json(sink);
  const auto write_change = [&](const Step& change) {
    json.Field("commit", history.commits[change.commit].id);
    json.Field("kind", KindOf(change));
    json.Field("percent", change.percent);
    json.Field("worse", change.is_worse);
    json.Field("base_commit", history.commits[change.base].id);
    json.Field("last_commit", history.commits[change.last].id);
    json.Field("one_commit", change.is_one_commit);
    json.Key("before").Figure(change.before);
    json.Key("after").Figure(change.after);
    WriteCausesField(json, change.causes);
  };
  std::vector<std::string> quoted(history.commits.size());
  for (size_t i = 0; i < quoted.size(); ++i) AppendJsonString(quoted[i], history.commits[i].id);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("branch", history.branch);
    json.Key("commits").Objects(history.commits, [&](const History::Commit& commit) {
      json.Field("commit", commit.id);
      json.Field("time", commit.time);
    });
    json.Key("series").Objects(history.series, [&](const History::Series& series) {
      WriteSeriesFields(json, series.info);
      json.Key("points").Objects(series.points, [&](const History::Point& point) {
        json.Key("commit").Raw(quoted[point.commit]);
        json.Key("value").Figure(point.value);
      });
      json.Key("changes").Objects(series.changes, write_change);
    });
    WriteDiagnosticsField(json, history.diagnostics);
  });
  return json.Finish();
}

}  // namespace
}  // namespace history

Result ToResult(const Kept<History>& history, size_t top) {
  return Result({.tables = {{"points", [=] { return history::PointsOf(*history); }},
                            {"series", [=] { return history::SeriesOf(*history); }},
                            {"changes", [=] { return history::ChangesOf(*history); }},
                            {"causes", [=] { return history::CausesOf(*history); }},
                            {"facts", [=] { return OneRow({{{"branch"}, history->branch}}); }}},
                 .describe = [=] { return history::Describe(*history, top); },
                 .write_json = [=](Sink& sink) { return history::WriteJson(*history, sink); },
                 .diagnostics = history->diagnostics});
}

absl::Status WriteBencherJson(const History& history, Sink& sink) {
  size_t latest = 0;
  for (const History::Series& series : history.series)
    latest = std::max(latest, series.points.back().commit);
  std::map<std::string, std::map<std::string, double>> values;
  for (const auto& [info, points, changes] : history.series) {
    if (points.back().commit != latest ||
        values[info.name].emplace(info.measure, points.back().value).second)
      continue;
    return InvalidArgument("several series are ", info.measure, " of ", info.name,
                           "; choose one with ", remedy::With("machine"), " or ",
                           remedy::With("toolchain"));
  }
  JsonWriter json(sink);
  json.Object([&] {
    for (const auto& named : values) {
      json.Key(named.first).Object([&] {
        for (const auto& measure : named.second)
          json.Key(measure.first).Object([&] { json.Key("value").Figure(measure.second); });
      });
    }
  });
  return json.Finish();
}

}  // namespace perfkit
