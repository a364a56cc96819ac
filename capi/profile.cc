// Self-profiles, their events, and sets of them.
#include "bytes.h"
#include "handles.h"
#include "perfkit/analysis/event_table.h"
#include "result.h"

using namespace perfkit;
using namespace perfkit::capi;

struct perfkit_events : Handle<EventTableReader> {
  using Handle::Handle;
};

namespace {

EventTableOptions EventOptions(const Settings& settings) {
  EventTableOptions events{.nesting = true, .monitor = settings.monitor()};
  settings.Read(PERFKIT_OPTION_THREAD_ID, events.thread);
  settings.Read(PERFKIT_OPTION_NESTING, events.nesting);
  settings.Read(PERFKIT_OPTION_ARGUMENTS, events.arguments);
  settings.Read(PERFKIT_OPTION_BATCH_ROWS, events.batch_rows);
  return events;
}

}  // namespace

perfkit_status perfkit_profile_open(const char* path, const perfkit_options* options,
                                    perfkit_profile** profile, perfkit_error** error) {
  return Make(NAMED(profile), error, [&] {
    return Must(Profile::Open(NotNull(NAMED(path)), Settings(options).ForReading()));
  });
}

perfkit_status perfkit_profile_read(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_profile** profile, perfkit_error** error) {
  return Make(NAMED(profile), error, [&] {
    return Must(Profile::Read(Share(NAMED(source)), Settings(options).ForReading()));
  });
}

void perfkit_profile_free(perfkit_profile* profile) { Free(profile); }

perfkit_status perfkit_profile_table(const perfkit_profile* profile, const char* name,
                                     perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error, [&] { return PickTable(ToResult(Use(NAMED(profile))), name); });
}

perfkit_status perfkit_events_open(const perfkit_profile* profile, const perfkit_options* options,
                                   perfkit_events** events, perfkit_error** error) {
  return Make(NAMED(events), error, [&] {
    return Must(EventTableReader::Create(Use(NAMED(profile)), EventOptions(Settings(options))));
  });
}

void perfkit_events_free(perfkit_events* events) { Free(events); }

perfkit_status perfkit_events_next(perfkit_events* events, perfkit_table** batch,
                                   perfkit_error** error) {
  return Make(NAMED(batch), error, [&]() -> std::optional<SharedTable> {
    Table next = Must(Use(NAMED(events)).Next());
    if (next.row_count() == 0) return std::nullopt;
    return next;
  });
}

perfkit_status perfkit_events_table(const perfkit_events* events, const char* name,
                                    perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error,
              [&] { return PickTable(ToResult(Use(NAMED(events)).diagnostics()), name); });
}

perfkit_status perfkit_profile_export_events(const perfkit_profile* profile,
                                             const perfkit_options* options,
                                             ArrowArrayStream* stream, perfkit_error** error) {
  return Give(NAMED(stream), error, [&] {
    return Must(ExportEvents(Use(NAMED(profile)), EventOptions(Settings(options))));
  });
}

perfkit_status perfkit_set_new(const perfkit_options* options, perfkit_set** set,
                               perfkit_error** error) {
  return Make(NAMED(set), error, [&] { return ProfileSet(Settings(options).ForLaterReading()); });
}

perfkit_status perfkit_set_open(const char* path, const perfkit_options* options, perfkit_set** set,
                                perfkit_error** error) {
  return Make(NAMED(set), error, [&] {
    return Must(ProfileSet::Open(NotNull(NAMED(path)), Settings(options).ForLaterReading()));
  });
}

void perfkit_set_free(perfkit_set* set) { Free(set); }

perfkit_status perfkit_set_add_path(perfkit_set* set, const char* path, perfkit_error** error) {
  return Guard(error, [&] { Must(Use(NAMED(set)).AddPath(NotNull(NAMED(path)))); });
}

perfkit_status perfkit_set_add_source(perfkit_set* set, const perfkit_source* source,
                                      perfkit_error** error) {
  return Guard(error, [&] { Use(NAMED(set)).Add(Share(NAMED(source))); });
}

perfkit_status perfkit_set_add_profile(perfkit_set* set, const perfkit_profile* profile,
                                       perfkit_error** error) {
  return Guard(error, [&] { Use(NAMED(set)).Add(Use(NAMED(profile))); });
}

size_t perfkit_set_size(const perfkit_set* set) {
  const ProfileSet* held = Peek(set);
  return held != nullptr ? held->size() : 0;
}

perfkit_status perfkit_set_profile(const perfkit_set* set, size_t index,
                                   const perfkit_options* options, perfkit_profile** profile,
                                   perfkit_error** error) {
  return Make(NAMED(profile), error, [&] {
    const ProfileSet& held = Use(NAMED(set));
    if (index >= held.size()) WrongCall("the set has no member " + std::to_string(index));
    return Must(held.OpenProfile(index, Settings(options).monitor()));
  });
}
