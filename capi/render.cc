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
#include "rendering.h"

using namespace perfkit;
using namespace perfkit::capi;

struct perfkit_tree : Handle<Kept<CallTree>> {
  using Handle::Handle;
};

namespace {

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

CostTreeOptions CostTreeOptionsFrom(const Settings& settings) {
  CostTreeOptions estimate;
  settings.Read(PERFKIT_OPTION_EVENT, estimate.event);
  settings.Read(PERFKIT_OPTION_MAX_NODES, estimate.max_nodes);
  return estimate;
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
    return Must(EstimateCallTree(*Use(NAMED(costs)), CostTreeOptionsFrom(Settings(options))));
  });
}

perfkit_status perfkit_tree_read(const char* const* paths, size_t path_count,
                                 const perfkit_source* const* sources, size_t source_count,
                                 const perfkit_options* options, perfkit_tree** tree,
                                 perfkit_error** error) {
  return Make(NAMED(tree), error, [&] {
    const Settings settings(options);
    return Must(ReadCallTree(InputsFrom(paths, path_count, sources, source_count),
                             CostTreeOptionsFrom(settings), settings.ForReading()));
  });
}

void perfkit_tree_free(perfkit_tree* tree) { Free(tree); }

perfkit_status perfkit_tree_table(const perfkit_tree* tree, const char* name, perfkit_table** table,
                                  perfkit_error** error) {
  return Make(NAMED(table), error, [&] { return PickTable(ToResult(Use(NAMED(tree))), name); });
}

perfkit_status perfkit_render_folded(const perfkit_tree* tree, const perfkit_options* options,
                                     perfkit_sink* sink, perfkit_error** error) {
  return Guard(error, [&] {
    const Settings settings(options);
    FoldedOptions folded{.monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_MAX_STACKS, folded.max_stacks);
    Use(NAMED(sink)).Receive([&](Sink& out) {
      Must(WriteFoldedStacks(*Use(NAMED(tree)), folded, out));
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
               ? WriteFlameGraph(*Use(NAMED(tree)), graph, out)
               : WriteDifferentialFlameGraph(*Use(NAMED(base)), *Use(NAMED(tree)), graph, out));
    });
  });
}

perfkit_status perfkit_render_trace(const perfkit_set* set, const perfkit_options* options,
                                    perfkit_sink* sink, perfkit_result** result,
                                    perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    return Must(WriteTrace(Use(NAMED(set)), TraceOptionsFrom(settings), out));
  });
}

perfkit_status perfkit_render_schedule(const perfkit_profile* profile, const perfkit_profile* base,
                                       const perfkit_options* options, perfkit_sink* sink,
                                       perfkit_result** result, perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    ScheduleOptions schedule{.base = UseIfGiven(NAMED(base)), .monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, schedule.title);
    settings.Read(PERFKIT_OPTION_FORCE_WIDTH, schedule.force_width);
    return Must(WriteSchedule(Use(NAMED(profile)), schedule, out));
  });
}

perfkit_status perfkit_render_report(const perfkit_set* set, const perfkit_set* base,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_result** result, perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    ReportOptions report{.base = UseIfGiven(NAMED(base)), .monitor = settings.monitor()};
    settings.Read(PERFKIT_OPTION_TITLE, report.title);
    settings.Read(PERFKIT_OPTION_THREADS, report.threads);
    return Must(WriteReport(Use(NAMED(set)), report, out));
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
    RenderedView rendered = Must(RenderView(Use(NAMED(profile)), request));
    Must(out.Write(rendered.bytes));
    return rendered;
  });
}
