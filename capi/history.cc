// Results over commits.
#include "perfkit/render/history.h"

#include "perfkit/base/arrow.h"
#include "perfkit/storage/history_store.h"
#include "rendering.h"
#include "store.h"

using namespace perfkit;
using namespace perfkit::capi;

namespace {

// It borrows the handle's store, which outlasts the call.
HistoryStore HistoryIn(const perfkit_store* store) {
  return HistoryStore({std::shared_ptr<void>(), &Use(NAMED(store)).profiles.blobs()});
}

Provenance ProvenanceFrom(const Settings& settings) {
  Provenance of;
  settings.Read(PERFKIT_OPTION_COMMIT, of.commit);
  settings.Read(PERFKIT_OPTION_PARENTS, of.parents);
  settings.Read(PERFKIT_OPTION_REPOSITORY, of.repository);
  settings.Read(PERFKIT_OPTION_NAME, of.name);
  settings.Read(PERFKIT_OPTION_MACHINE, of.machine);
  settings.Read(PERFKIT_OPTION_TOOLCHAIN, of.toolchain);
  settings.Read(PERFKIT_OPTION_MORE_IS_BETTER, of.more_is_better);
  return of;
}

History ReadHistory(const perfkit_store* store, const Settings& settings) {
  HistoryQuery query{.read = settings.ForReading()};
  settings.Read(PERFKIT_OPTION_BRANCH, query.branch);
  settings.Read(PERFKIT_OPTION_MACHINE, query.machine);
  settings.Read(PERFKIT_OPTION_TOOLCHAIN, query.toolchain);
  settings.Read(PERFKIT_OPTION_SERIES, query.series);
  settings.Read(PERFKIT_OPTION_MEASURES, query.measures);
  settings.Read(PERFKIT_OPTION_LAST, query.last);
  settings.Read(PERFKIT_OPTION_LEAST_PERCENT, query.least_percent);
  settings.Read(PERFKIT_OPTION_EXPLAINED, query.explained);
  return Must(HistoryIn(store).Read(query));
}

size_t TopIn(const Settings& settings) { return settings.Get<size_t>(PERFKIT_OPTION_TOP); }

}  // namespace

perfkit_status perfkit_history_add(const perfkit_store* store, const char* const* paths,
                                   size_t path_count, const perfkit_source* const* sources,
                                   size_t source_count, const perfkit_options* options,
                                   perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    HistoryAddOptions add{.of = ProvenanceFrom(settings),
                          .public_read = Use(NAMED(store)).public_read,
                          .read = settings.ForReading()};
    settings.Read(PERFKIT_OPTION_BRANCH, add.branch);
    settings.Read(PERFKIT_OPTION_TIME, add.time);
    return ToResult(
        Must(HistoryIn(store).Add(InputsFrom(paths, path_count, sources, source_count), add)));
  });
}

perfkit_status perfkit_history_check(const perfkit_store* store, const char* const* paths,
                                     size_t path_count, const perfkit_source* const* sources,
                                     size_t source_count, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const HistoryCheckOptions check{.of = ProvenanceFrom(settings),
                                    .base = settings.Get<std::string>(PERFKIT_OPTION_BASE),
                                    .gates = GatesFrom(settings),
                                    .removed = settings.Get<Options::List>(PERFKIT_OPTION_REMOVED),
                                    .read = settings.ForReading()};
    HistoryComparison checked =
        Must(HistoryIn(store).Check(InputsFrom(paths, path_count, sources, source_count), check));
    return CheckVerdict(ToResult(std::move(checked), TopIn(settings)), settings);
  });
}

perfkit_status perfkit_history_diff(const perfkit_store* store, const char* base,
                                    const char* change, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return ToResult(Must(HistoryIn(store).Diff(NotNull(NAMED(base)), NotNull(NAMED(change)),
                                               settings.ForReading())),
                    TopIn(settings));
  });
}

perfkit_status perfkit_history_show(const perfkit_store* store, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return ToResult(ReadHistory(store, settings), TopIn(settings));
  });
}

perfkit_status perfkit_history_export(const perfkit_store* store, const perfkit_options* options,
                                      perfkit_sink* sink, perfkit_result** result,
                                      perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    const bool is_arrow =
        settings.Choose<bool>(PERFKIT_OPTION_EXPORT_FORMAT, {{"arrow", true}, {"bencher", false}});
    const Kept<History> history = ReadHistory(store, settings);
    Must(is_arrow ? WriteArrowFile(Must(ToResult(history).MakeTable("points")), out)
                  : WriteBencherJson(*history, out));
    return history->diagnostics;
  });
}

perfkit_status perfkit_render_history(const perfkit_store* store, const perfkit_options* options,
                                      perfkit_sink* sink, perfkit_result** result,
                                      perfkit_error** error) {
  return Render(options, sink, result, error, [&](const Settings& settings, Sink& out) {
    const History history = ReadHistory(store, settings);
    Must(WriteHistoryPage(history, {settings.Get<std::string>(PERFKIT_OPTION_TITLE)}, out));
    return history.diagnostics;
  });
}

perfkit_status perfkit_history_prune(const perfkit_store* store, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    HistoryPruneOptions prune{.read = settings.ForReading()};
    settings.Read(PERFKIT_OPTION_KEEP, prune.keep);
    settings.Read(PERFKIT_OPTION_DRY_RUN, prune.dry_run);
    return ToResult(Must(HistoryIn(store).Prune(prune)));
  });
}
