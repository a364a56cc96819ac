// Call trees and views.
#include "bytes.h"
#include "handles.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/render/flame_graph.h"
#include "perfkit/render/folded.h"
#include "perfkit/render/report.h"
#include "perfkit/render/schedule.h"
#include "perfkit/render/trace.h"
#include "perfkit/render/view.h"
#include "result.h"

using namespace perfkit;
using namespace perfkit::capi;

struct perfkit_tree : Handle<CallTree> {
  using Handle::Handle;
};

namespace {

Table RowsOf(const CallTree& tree) {
  const std::vector<uint64_t> inclusive = tree.InclusiveCosts();
  size_t row = 0;
  return MakeTable({Spec("name"), Spec("parent", Measure::kId), tree.unit.CostColumn("self", ""),
                    tree.unit.CostColumn("inclusive", "")},
                   tree.nodes, [&](const CallTree::Node& node) {
                     const TableCell parent = row == 0 ? TableCell() : Integer(node.parent);
                     return TableRow{tree.names[node.name], parent, Integer(node.self),
                                     Integer(inclusive[row++])};
                   });
}

// For a `draw` that writes to a sink and returns the tables of a result, which may be unwanted.
template <typename Draw>
perfkit_status Render(const perfkit_options* options, perfkit_sink* sink, perfkit_result** result,
                      perfkit_error** error, const Draw& draw,
                      const char* function = __builtin_FUNCTION()) {
  if (result != nullptr) *result = nullptr;
  const auto body = [&] {
    const Settings settings(options);
    Result drawn;
    Use(NAMED(sink)).Receive([&](Sink& out) { drawn.tables = draw(settings, out); });
    if (result != nullptr) *result = new perfkit_result(std::move(drawn));
  };
  return Guard(error, body, function);
}

TraceOptions TraceOptionsFrom(const Settings& settings) {
  TraceOptions trace{.monitor = settings.monitor()};
  trace.format = settings.Choose<TraceFormat>(
      PERFKIT_OPTION_TRACE_FORMAT,
      {{"chrome", TraceFormat::kChrome}, {"perfetto", TraceFormat::kPerfetto}});
  settings.Read(PERFKIT_OPTION_MINIMUM_DURATION, trace.minimum_duration);
  settings.Read(PERFKIT_OPTION_COLLAPSE_THREADS, trace.collapse_threads);
  settings.Read(PERFKIT_OPTION_MAX_SIZE, trace.max_size);
  settings.Read(PERFKIT_OPTION_THREADS, trace.threads);
  return trace;
}

}  // namespace

perfkit_status perfkit_set_tree(const perfkit_set* set, const perfkit_options* options,
                                perfkit_tree** tree, perfkit_error** error) {
  return Make(NAMED(tree), error, [&] {
    const Settings settings(options);
    return Must(BuildCallTree(
        Use(NAMED(set)),
        {.threads = settings.Get<size_t>(PERFKIT_OPTION_THREADS), .monitor = settings.monitor()}));
  });
}

perfkit_status perfkit_costs_tree(const perfkit_costs* costs, const perfkit_options* options,
                                  perfkit_tree** tree, perfkit_error** error) {
  return Make(NAMED(tree), error, [&] {
    const Settings settings(options);
    CostTreeOptions estimate;
    settings.Read(PERFKIT_OPTION_EVENT, estimate.event);
    settings.Read(PERFKIT_OPTION_MAX_NODES, estimate.max_nodes);
    return Must(EstimateCallTree(Use(NAMED(costs)), estimate));
  });
}

void perfkit_tree_free(perfkit_tree* tree) { Free(tree); }

perfkit_status perfkit_tree_table(const perfkit_tree* tree, const char* name, perfkit_table** table,
                                  perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    const CallTree& held = Use(NAMED(tree));
    return PickTable(name, {{"rows", [&] { return RowsOf(held); }}, Named(held.diagnostics)});
  });
}

perfkit_status perfkit_render_folded(const perfkit_tree* tree, const perfkit_options* options,
                                     perfkit_sink* sink, perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    FoldedOptions folded{.monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_MAX_STACKS, folded.max_stacks);
    Use(NAMED(sink)).Receive([&](Sink& out) {
      Must(WriteFoldedStacks(Use(NAMED(tree)), folded, out));
    });
  });
}

perfkit_status perfkit_render_flame_graph(const perfkit_tree* tree, const perfkit_tree* base,
                                          const perfkit_options* options, perfkit_sink* sink,
                                          perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    FlameGraphOptions graph{.monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, graph.title);
    settings.Read(PERFKIT_OPTION_MAX_FRAMES, graph.max_frames);
    Use(NAMED(sink)).Receive([&](Sink& out) {
      Must(base == nullptr
               ? WriteFlameGraph(Use(NAMED(tree)), graph, out)
               : WriteDifferentialFlameGraph(Use(NAMED(base)), Use(NAMED(tree)), graph, out));
    });
  });
}

perfkit_status perfkit_render_trace(const perfkit_set* set, const perfkit_options* options,
                                    perfkit_sink* sink, perfkit_result** result,
                                    perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    const TraceResult trace = Must(WriteTrace(Use(NAMED(set)), TraceOptionsFrom(settings), out));
    const Table facts =
        Facts({{Spec("intervals_kept", Measure::kCount), Integer(trace.intervals_kept)},
               {Spec("intervals_dropped", Measure::kCount), Integer(trace.intervals_dropped)},
               {Spec("minimum_duration", Measure::kCount), Integer(trace.minimum_duration)}});
    return std::vector{Named("facts", facts), Named(trace.diagnostics)};
  });
}

perfkit_status perfkit_render_schedule(const perfkit_profile* profile, const perfkit_profile* base,
                                       const perfkit_options* options, perfkit_sink* sink,
                                       perfkit_result** result, perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    ScheduleOptions schedule{.base = UseIfGiven(NAMED(base)), .monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, schedule.title);
    settings.Read(PERFKIT_OPTION_FORCE_WIDTH, schedule.force_width);
    return std::vector{Named(Must(WriteSchedule(Use(NAMED(profile)), schedule, out)))};
  });
}

perfkit_status perfkit_render_report(const perfkit_set* set, const perfkit_set* base,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_result** result, perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    ReportOptions report{.base = UseIfGiven(NAMED(base)), .monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, report.title);
    settings.Read(PERFKIT_OPTION_THREADS, report.threads);
    return std::vector{Named(Must(WriteReport(Use(NAMED(set)), report, out)))};
  });
}

perfkit_status perfkit_render_view(const perfkit_profile* profile, const perfkit_profile* base,
                                   const char* view, const perfkit_options* options,
                                   perfkit_sink* sink, perfkit_result** result,
                                   perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    ViewRequest request{.view = NotNull(NAMED(view)),
                        .base = UseIfGiven(NAMED(base)),
                        .monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, request.title);
    for (const auto& [name, value] : settings.Assignments(PERFKIT_OPTION_QUERY))
      request.options[name] = value;
    const RenderedView rendered = Must(RenderView(Use(NAMED(profile)), request));
    Must(out.Write(rendered.bytes));
    const Table facts = Facts({{Spec("file_name"), rendered.file_name},
                               {Spec("content_type"), rendered.content_type},
                               {Spec("is_download", Measure::kId), Integer(rendered.is_download)}});
    return std::vector{Named("facts", facts), Named(rendered.diagnostics)};
  });
}
