#include "render/report/page_data.h"

#include <algorithm>
#include <span>
#include <utility>
#include <variant>

#include "analysis/build/explain.h"
#include "analysis/build/growth.h"
#include "analysis/dialects/dialect.h"
#include "analysis/summary/build_time.h"
#include "analysis/summary/presenting.h"
#include "base/table/builder.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "model/build_terms.h"
#include "model/percent.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/base/quantity.h"
#include "render/page.h"

namespace perfkit::report {
namespace {

constexpr size_t kLongestText = 240;
constexpr size_t kMostWarnings = 5;

const char* NameOf(Measure measure) {
  switch (measure) {
    case Measure::kText: return "text";
    case Measure::kNanoseconds: return "ns";
    case Measure::kBytes: return "bytes";
    case Measure::kPercent: return "percent";
    default: return "count";
  }
}

void WriteCell(JsonWriter& json, const Column& column, size_t row) {
  if (column.is_missing(row)) {
    json.Value(std::nullopt);
  } else if (column.spec.measure == Measure::kText) {
    json.Value(ShortenedTo(kLongestText, column.text(row)));
  } else if (column.holds_reals()) {
    json.Raw(Fixed(column.reals[row], 2));
  } else {
    json.Value(column.integers[row]);
  }
}

void WriteTableFields(JsonWriter& json, const Table& table) {
  json.Key("columns").Objects(table.columns, [&](const Column& column) {
    json.Field("heading", column.spec.heading);
    json.Field("measure", NameOf(column.spec.measure));
    json.Field("isChange", column.spec.is_change);
  });
  json.Key("rows").Array([&] {
    for (size_t row = 0; row < table.row_count(); ++row) {
      json.Array(table.columns, [&](const Column& column) { WriteCell(json, column, row); });
    }
  });
}

std::vector<Table> TablesOf(Document document) {
  std::vector<Table> tables;
  for (Document::Block& block : document.blocks) {
    if (auto* table = std::get_if<Table>(&block)) tables.push_back(std::move(*table));
  }
  return tables;
}

std::vector<Table> TablesOf(const Summary& summary) {
  return TablesOf(Describe(KeepTopRows(summary, {.top = kMostRows, .by_cpu_time = true})));
}

Table CrateTable(const Summary& summary) {
  const Unit& unit = summary.unit;
  TableBuilder table({{"crate", Capitalized(DialectOf(summary).unit_name)},
                      unit.CostColumn("total", summary.cpu_time ? "CPU time" : TotalTimeName(unit)),
                      {"share", "Share", Measure::kPercent},
                      unit.CostColumn("wall", "Wall time"),
                      unit.CostColumn("front", "Front end"),
                      unit.CostColumn("back", "Back end"),
                      unit.CostColumn("linker", "Linker"),
                      unit.CostColumn("alone", "Running alone")});
  const BuildTime time = MeasureBuildTime(summary.crates);
  for (size_t i = 0; i < summary.crates.size(); ++i) {
    const CrateRun& run = summary.crates[i];
    const uint64_t cost = summary.cpu_time ? run.cpu_time : run.total_time;
    table.AddRow({run.label, cost, PercentOf(cost, summary.cpu_time.value_or(summary.total_time)),
                  run.wall_time, SectionTime(run.sections, kFrontendSection),
                  SectionTime(run.sections, kBackendSection),
                  SectionTime(run.sections, kLinkerSection),
                  summary.crates.size() > 1 ? time.alone[i] : 0});
  }
  return PickColumns(std::move(table).Finish(),
                     {"crate", "total", "share", "wall", "front", "back", "linker", "alone"}, 3);
}

// By the id of the page's section that shows them.
void WriteTables(JsonWriter& json, const BuildAnalysis& build) {
  const auto write = [&](const char* id, std::span<const Table> tables) {
    json.Key(id).Objects(tables, [&](const Table& table) { WriteTableFields(json, table); });
  };
  write("crates", std::vector{CrateTable(build.by_label.summary)});
  const std::vector<Table> queries_and_artifacts = TablesOf(build.by_label.summary);
  write("queries", std::span(queries_and_artifacts).first(1));
  write("artifacts", std::span(queries_and_artifacts).subspan(1));
  if (build.by_item) write("items", TablesOf(build.by_item->summary));
  if (build.by_module) write("modules", TablesOf(build.by_module->summary));
  if (build.by_header) write("headers", TablesOf(build.by_header->summary));
  if (build.by_template) write("templates", TablesOf(build.by_template->summary));
  if (build.by_label.diff) {
    std::vector<Table> tables = TablesOf(Describe(*build.by_label.diff));
    std::ranges::rotate(tables, tables.end() - 1);  // The overall change leads.
    if (build.by_item && build.by_item->diff)
      tables.insert(tables.begin() + 1, TablesOf(Describe(*build.by_item->diff)).front());
    write("changes", tables);
  }
}

void WriteTimeline(JsonWriter& json, const Summary& summary) {
  std::vector<CrateRun> runs = summary.crates;
  std::erase_if(runs, [](const CrateRun& run) { return run.wall_time == 0; });
  std::ranges::stable_sort(runs, {}, &CrateRun::start_time);
  json.Objects(runs, [&](const CrateRun& run) {
    json.Field("label", ShortenedTo(kLongestText, run.label));
    json.Field("start", run.start_time - runs.front().start_time);
    json.Field("length", run.wall_time);
    json.Field("threadTime", run.total_time);
    json.Field("front", SectionTime(run.sections, kFrontendSection));
    json.Field("back", SectionTime(run.sections, kBackendSection));
    json.Field("linker", SectionTime(run.sections, kLinkerSection));
  });
}

Document::Facts Headlines(const BuildAnalysis& build) {
  const Summary& summary = build.by_label.summary;
  Document::Facts facts;
  // The profiles alone leave out the time in which only build scripts ran.
  const bool is_one_build =
      build.explanation && std::ranges::all_of(summary.crates, [&](const CrateRun& run) {
        return run.run_id == build.explanation->run_id;
      });
  if (summary.wall_time) {
    facts.push_back({"Wall time", summary.unit.Format(is_one_build ? build.explanation->wall_time
                                                                   : *summary.wall_time)});
  }
  if (summary.cpu_time) {
    facts.push_back({summary.is_cpu_time_estimated ? "CPU time, estimated" : "CPU time",
                     FormatDuration(*summary.cpu_time)});
  } else {
    facts.push_back(
        {TotalTimeName(summary.unit) + ", summed", summary.unit.Format(summary.total_time)});
  }
  facts.push_back({"Compiler runs", FormatCount(summary.crates.size())});
  return facts;
}

// What grew comes first.
void WriteFindings(JsonWriter& json, const BuildAnalysis& build) {
  constexpr size_t kMostFindings = 6;
  const auto write = [&](const std::string& subject, const std::string& claim,
                         const std::string& advice) {
    json.Object([&] {
      json.Field("subject", ShortenedTo(kLongestText, subject));
      json.Field("claim", claim);
      json.Field("advice", advice);
    });
  };
  for (const auto& [subject, claim] : GrowthOf(build))
    write(subject, claim, "\"What changed\" below has the rest.");
  if (!build.explanation) return;
  const std::span findings = build.explanation->findings;
  for (const Explanation::Finding& finding :
       findings.first(std::min(findings.size(), kMostFindings))) {
    write(finding.subject, finding.problem,
          Cat(finding.location, finding.location.empty() ? "" : ": ", finding.advice,
              " That saves ", DescribeSaving(*build.explanation, finding), "."));
  }
}

}  // namespace

absl::StatusOr<std::string> DataFor(const BuildAnalysis& build) {
  const Diagnostics& diagnostics = build.diagnostics;
  return PageData([&](JsonWriter& json) {
    json.Key("headlines").Objects(Headlines(build), [&](const Document::Fact& fact) {
      json.Field("name", fact.name);
      json.Field("value", fact.value);
    });
    json.Field("compiler", build.by_label.summary.compiler);
    json.Key("findings").Array([&] { WriteFindings(json, build); });
    WriteTimeline(json.Key("timeline"), build.by_label.summary);
    json.Key("tables").Object([&] { WriteTables(json, build); });
    json.Field("warningCount", diagnostics.size());
    json.Key("warnings")
        .Array(std::span(diagnostics).first(std::min(diagnostics.size(), kMostWarnings)),
               [&](const Diagnostic& diagnostic) { json.Value(diagnostic.message); });
  });
}

}  // namespace perfkit::report
