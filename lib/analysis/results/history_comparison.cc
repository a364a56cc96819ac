// The result of comparing a commit with its base. Its Markdown is a pull request's comment.

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_join.h"
#include "analysis/compare/gate_output.h"
#include "analysis/results/series.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/figure.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace history {
namespace {

using Row = HistoryComparison::Row;
using Trend = HistoryComparison::Trend;

std::string_view NameOf(Trend trend) {
  constexpr std::array<std::string_view, 5> kNames = {"worse", "better", "vanished", "new", "same"};
  return kNames.at(static_cast<size_t>(trend));
}

std::optional<std::string_view> VerdictIn(const Row& row) {
  return row.verdict ? std::optional(perfkit::NameOf(*row.verdict)) : std::nullopt;
}

std::optional<double> PercentOf(const Row& row) {
  if (!row.base || !row.change) return std::nullopt;
  return *row.base == *row.change ? 0 : PercentBetween(*row.base, *row.change);
}

bool Counts(const Row& row) { return row.series.is_main || row.verdict; }

Table RowsOf(const HistoryComparison& comparison) {
  return TableOf(SeriesColumns({{"unit"},
                                {"base_commit"},
                                RealColumn("base"),
                                RealColumn("change"),
                                PercentColumn("percent"),
                                RealColumn("margin"),
                                {"trend"},
                                {"verdict"},
                                IdColumn("more_is_better"),
                                IdColumn("main")}),
                 comparison.rows, [](const Row& row) {
                   return SeriesCells(
                       row.series, {row.series.unit, row.base_commit, row.base, row.change,
                                    PercentOf(row), row.margin, NameOf(row.trend), VerdictIn(row),
                                    int{row.series.more_is_better}, int{row.series.is_main}});
                 });
}

Table CausesOf(const HistoryComparison& comparison) {
  TableBuilder table = CauseTable();
  for (const Row& row : comparison.rows)
    AddCauses(table, row.series, comparison.commit, row.causes);
  return std::move(table).Finish();
}

Table BasesOf(const HistoryComparison& comparison) {
  return TableOf(
      {{"commit"}, {"reason"}}, comparison.bases,
      [](const HistoryComparison::Base& base) { return Cells{base.commit, base.reason}; });
}

Table FactsOf(const HistoryComparison& comparison) {
  const Cell commit = comparison.commit.empty() ? std::nullopt : Cell(comparison.commit);
  return OneRow({{{"commit"}, commit}, VerdictFact(comparison.gates)});
}

// "Tripped: 1 worse, 2 better and 37 the same"
std::string HeadlineOf(const HistoryComparison& comparison) {
  std::vector<std::string> counts;
  for (const Trend trend :
       {Trend::kWorse, Trend::kBetter, Trend::kVanished, Trend::kNew, Trend::kSame}) {
    const auto count = std::ranges::count_if(
        comparison.rows, [&](const Row& row) { return Counts(row) && row.trend == trend; });
    if (count > 0)
      counts.push_back(Cat(FormatCount(static_cast<uint64_t>(count)),
                           trend == Trend::kSame ? " the " : " ", NameOf(trend)));
  }
  const std::optional<GateVerdict> verdict = VerdictOf(comparison.gates);
  return Cat(verdict ? Capitalized(perfkit::NameOf(*verdict)) : "Compared", ": ",
             absl::StrJoin(counts, ", "));
}

Table DescribeRows(const std::vector<const Row*>& rows, const SeriesNames& names) {
  TableBuilder table({{"name", "Series"},
                      {"measure", "Measure"},
                      PercentColumn("percent", "Difference"),
                      {"noise", "Noise", Measure::kPercent},
                      {"outcome", "Outcome"},
                      {"base", "Base"},
                      {"change", "Change"}});
  for (const Row* row : rows) {
    const auto shown = [&](const std::optional<double>& value) {
      return value ? FormatFigure(*value, row->series.unit) : "";
    };
    const bool is_flagged = row->verdict > GateVerdict::kPassed;
    table.AddRow(
        {names.Of(row->series), row->series.measure, PercentOf(*row),
         row->margin ? std::optional(100 * *row->margin / std::abs(*row->base)) : std::nullopt,
         Cat(NameOf(row->trend), is_flagged ? Cat(", ", *VerdictIn(*row)) : ""), shown(row->base),
         shown(row->change)});
  }
  return std::move(table).Finish();
}

Document Describe(const HistoryComparison& comparison, size_t top) {
  constexpr size_t kMostExplained = 5;
  SeriesNames names;
  std::vector<const Row*> moved;
  for (const Row& row : comparison.rows) {
    names.Add(row.series);
    if (Counts(row) && (row.trend != Trend::kSame || row.verdict > GateVerdict::kPassed))
      moved.push_back(&row);
  }
  std::ranges::stable_partition(
      moved, [](const Row* row) { return row->verdict == GateVerdict::kTripped; });
  const size_t left_out = top == 0 ? 0 : moved.size() - std::min(top, moved.size());
  moved.resize(moved.size() - left_out);

  Document::Facts bases;
  for (const auto& [commit, reason] : comparison.bases)
    bases.push_back({"Base", Cat(ShortCommit(commit), ", ", reason)});
  if (!comparison.commit.empty()) bases.push_back({"Change", ShortCommit(comparison.commit)});
  Document document{{Document::Heading{HeadlineOf(comparison)}, std::move(bases)}};
  if (!moved.empty()) document.blocks.emplace_back(DescribeRows(moved, names));
  if (left_out > 0)
    document.blocks.emplace_back(
        Document::Paragraph{Cat("Left out: ", FormatCount(left_out), " more series.")});
  size_t explained = 0;
  for (const Row* row : moved) {
    if (row->causes.parts.empty() || ++explained > kMostExplained) continue;
    document.blocks.emplace_back(
        Document::Heading{Cat("What moved ", row->series.measure, " in ", names.Of(row->series))});
    document.blocks.emplace_back(DescribeCauses(row->causes));
  }
  Document::Facts warnings;
  for (const Diagnostic& each : comparison.diagnostics)
    warnings.push_back({"Warning", each.message});
  if (!warnings.empty()) document.blocks.emplace_back(std::move(warnings));
  return document;
}

absl::Status WriteJson(const HistoryComparison& comparison, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("commit",
               comparison.commit.empty() ? std::nullopt : std::optional(comparison.commit));
    json.Key("bases").Objects(comparison.bases, [&](const HistoryComparison::Base& base) {
      json.Field("commit", base.commit);
      json.Field("reason", base.reason);
    });
    json.Key("series").Objects(comparison.rows, [&](const Row& row) {
      WriteSeriesFields(json, row.series);
      json.Field("base_commit", row.base_commit);
      json.Key("base").Figure(row.base);
      json.Key("change").Figure(row.change);
      json.Field("percent", PercentOf(row));
      json.Field("margin", row.margin);
      json.Field("trend", NameOf(row.trend));
      json.Field("verdict", VerdictIn(row));
      WriteCausesField(json, row.causes);
    });
    WriteGateFields(json, comparison.gates);
    WriteDiagnosticsField(json, comparison.diagnostics);
  });
  return json.Finish();
}

}  // namespace
}  // namespace history

Result ToResult(const Kept<HistoryComparison>& comparison, size_t top) {
  return Result({.tables = {{"rows", [=] { return history::RowsOf(*comparison); }},
                            {"causes", [=] { return history::CausesOf(*comparison); }},
                            {"bases", [=] { return history::BasesOf(*comparison); }},
                            {"facts", [=] { return history::FactsOf(*comparison); }}},
                 .describe = [=] { return history::Describe(*comparison, top); },
                 .write_json = [=](Sink& sink) { return history::WriteJson(*comparison, sink); },
                 .diagnostics = comparison->diagnostics,
                 .gates = comparison->gates});
}

}  // namespace perfkit
