// A profile's costs as a table, a report and JSON.

#include <algorithm>
#include <set>

#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "analysis/costs/summary.h"
#include "base/status.h"
#include "base/table/builder.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "model/percent.h"
#include "parsers/callgrind/run_folder.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace costs {
namespace {

using Function = CostSummary::Function;

double Share(uint64_t part, uint64_t whole) { return PercentOf(part, whole).value_or(0); }

std::vector<const Function*> Costliest(const CostSummary::Region& region, size_t event,
                                       const CostView& view) {
  std::vector<const Function*> rows;
  rows.reserve(region.functions.size());
  for (const Function& function : region.functions) rows.push_back(&function);
  const size_t count = view.top == 0 ? rows.size() : std::min(view.top, rows.size());
  const auto costs = view.by_inclusive ? &Function::inclusive : &Function::self;
  std::ranges::partial_sort(rows, rows.begin() + static_cast<ptrdiff_t>(count),
                            [&](const Function* a, const Function* b) {
                              return std::tie((b->*costs)[event], a->name) <
                                     std::tie((a->*costs)[event], b->name);
                            });
  rows.resize(count);
  return rows;
}

std::vector<ColumnSpec> FunctionColumns(const std::string& event) {
  return {{"function", "Function"},
          {"self", Cat("Self ", event), Measure::kCount, false, event},
          {"self_percent", "Self %", Measure::kPercent},
          {"inclusive", "Inclusive", Measure::kCount, false, event},
          {"calls", "Calls", Measure::kCount},
          {"file", "File"}};
}

Table FunctionsForPeople(const Excerpt& excerpt, size_t region_index, size_t event,
                         const CostView& view) {
  const CostSummary::Region& region = excerpt.summary.regions[region_index];
  TableBuilder table(FunctionColumns(excerpt.summary.events[event]));
  uint64_t rest = region.totals[event];
  const std::vector<const Function*> rows = Costliest(region, event, view);
  for (const Function* row : rows) {
    table.AddRow({NameLabel(row->name), row->self[event],
                  Share(row->self[event], region.totals[event]), row->inclusive[event], row->calls,
                  PlaceLabel(row->name)});
    rest -= row->self[event];
  }
  if (const size_t others = excerpt.function_counts[region_index] - rows.size(); others > 0) {
    table.AddRow(
        {Cat("(", FormatCount(others), " more)"), rest, Share(rest, region.totals[event])});
  }
  return std::move(table).Finish();
}

Document::Facts RunFacts(const CostProfile& profile) {
  Document::Facts facts;
  std::string command = profile.parts.empty() ? "" : profile.parts.front().command;
  if (profile.run) {
    command.clear();
    for (const std::string& word : profile.run->command) command += ShellWord(word) + " ";
  }
  constexpr size_t kLongestCommand = 200;
  if (!command.empty())
    facts.push_back({"Command", ShortenedTo(kLongestCommand, Trimmed(command))});
  if (profile.run) {
    facts.push_back({"Counted on",
                     Cat(profile.run->valgrind, ", ", profile.run->libc, ", ", profile.run->cpu)});
  }
  std::set<std::string> processes;
  for (const CostPart& part : profile.parts)
    processes.insert(part.pid ? Cat(*part.pid) : part.source);
  if (processes.size() > 1) facts.push_back({"Processes", FormatCount(processes.size())});
  return facts;
}

Table TotalsTable(const CostSummary& summary) {
  TableBuilder table({{"event", "Event"}, {"total", "Total", Measure::kCount}});
  for (size_t i = 0; i < summary.events.size(); ++i) {
    table.AddRow({EventLabel(summary.events[i]), summary.totals[i]});
  }
  return std::move(table).Finish();
}

Table RegionTable(const CostSummary& summary, size_t event) {
  TableBuilder table({{"region", "Region"},
                      {"total", summary.events[event], Measure::kCount},
                      {"runs", "Runs", Measure::kCount}});
  for (const CostSummary::Region& region : summary.regions) {
    table.AddRow({RegionLabel(region.name, false), region.totals[event],
                  region.name.empty() ? Cell(std::nullopt) : Cell(region.runs)});
  }
  return std::move(table).Finish();
}

void DescribeRepeats(const RunRecord& run, const CostView& view, Document& document) {
  if (run.repeats < 2) return;
  if (run.unstable.empty()) {
    document.blocks.emplace_back(
        Document::Paragraph{Cat("All ", run.repeats, " runs gave the same counts.")});
    return;
  }
  document.blocks.emplace_back(Document::Heading{
      Cat(Counted(run.unstable.size(), "function"), " moved between ", run.repeats, " runs")});
  TableBuilder table({{"function", "Function"},
                      {"event", "Event"},
                      {"least", "Least", Measure::kCount},
                      {"most", "Most", Measure::kCount},
                      {"file", "File"}});
  for (size_t i = 0; i < run.unstable.size() && (view.top == 0 || i < view.top); ++i) {
    const UnstableFunction& row = run.unstable[i];
    table.AddRow({Cat(NameLabel(row.function), row.region.empty() ? "" : " in ", row.region),
                  row.event, row.least, row.most, PlaceLabel(row.function)});
  }
  document.blocks.emplace_back(std::move(table).Finish());
}

void WritePartFields(JsonWriter& json, const CostProfile& profile, const CostPart& part) {
  json.Field("source", part.source);
  json.Field("creator", part.creator);
  json.Field("command", part.command);
  json.Field("caches", part.caches);
  json.Field("pid", part.pid);
  json.Field("part", part.part);
  json.Field("thread", part.thread);
  json.Field("trigger", part.trigger);
  WriteCosts(json.Key("totals"), profile.events, part.totals);
  json.Key("functions").Objects(part.functions, [&](const CostPart::Function& function) {
    callgrind::WriteNameFields(json, profile.functions[function.name]);
    WriteCosts(json.Key("self"), profile.events, function.self);
    WriteCosts(json.Key("inclusive"), profile.events, function.inclusive);
  });
  json.Key("calls").Objects(part.calls, [&](const CostPart::Call& call) {
    json.Field("caller", call.caller);
    json.Field("callee", call.callee);
    json.Field("count", call.count);
    WriteCosts(json.Key("inclusive"), profile.events, call.inclusive);
  });
}

void WriteRegionFields(JsonWriter& json, const CostProfile& profile, const RegionParts& region) {
  const Events events(profile.events);
  Costs totals;
  for (const CostPart* part : region.parts) events.Add(totals, part->totals);
  json.Field("name", region.name);
  json.Field("runs", region.runs);
  WriteCosts(json.Key("totals"), profile.events, totals);
  json.Field("estimated_cycles", events.Cycles(totals));
}

}  // namespace
}  // namespace costs

absl::StatusOr<Table> ToTable(const CostSummary& summary, const CostView& view) {
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(summary.events, view.event));
  std::vector<ColumnSpec> columns = costs::FunctionColumns(summary.events[event]);
  columns.insert(columns.end(), {{"object", "Object"}, {"region", "Region"}});
  TableBuilder table(columns);
  for (const CostSummary::Region& region : summary.regions) {
    for (const CostSummary::Function* row : costs::Costliest(region, event, view)) {
      table.AddRow({row->name.name, row->self[event],
                    costs::Share(row->self[event], region.totals[event]), row->inclusive[event],
                    row->calls, row->name.file, row->name.object, region.name});
    }
  }
  return std::move(table).Finish();
}

absl::StatusOr<Document> Describe(const CostProfile& profile, const CostView& view) {
  Document document;
  auto& blocks = document.blocks;
  if (auto facts = costs::RunFacts(profile); !facts.empty()) blocks.emplace_back(std::move(facts));
  if (profile.parts.empty()) return document;

  ASSIGN_OR_RETURN(const costs::Excerpt excerpt, costs::SummarizeFor(profile, view));
  const CostSummary& summary = excerpt.summary;
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(summary.events, view.event));
  blocks.emplace_back(costs::TotalsTable(summary));
  const bool has_regions = !summary.regions.back().name.empty();
  if (has_regions) blocks.emplace_back(costs::RegionTable(summary, event));
  for (size_t i = 0; i < summary.regions.size(); ++i) {
    const CostSummary::Region& region = summary.regions[i];
    if (region.functions.empty()) continue;
    if (has_regions) blocks.emplace_back(Document::Heading{costs::RegionLabel(region.name, false)});
    blocks.emplace_back(costs::FunctionsForPeople(excerpt, i, event, view));
  }
  if (profile.run) costs::DescribeRepeats(*profile.run, view, document);
  return document;
}

absl::Status WriteCostsJson(const CostProfile& profile, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    costs::WriteCosts(json.Key("totals"), profile.events, profile.totals);
    json.Field("estimated_cycles", costs::Events(profile.events).Cycles(profile.totals));
    json.Key("events").Array(profile.events, [&](const std::string& name) { json.Value(name); });
    json.Key("regions").Objects(costs::GroupByRegion(profile), [&](const auto& region) {
      costs::WriteRegionFields(json, profile, region);
    });
    json.Key("parts").Objects(
        profile.parts, [&](const CostPart& part) { costs::WritePartFields(json, profile, part); });
    if (profile.run) {
      json.Key("run").Object([&] { callgrind::WriteRecordFields(json, *profile.run); });
    } else {
      json.Field("run", std::nullopt);
    }
    WriteDiagnosticsField(json, profile.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
