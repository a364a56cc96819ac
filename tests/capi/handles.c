#include "handles.h"

handles make_handles(void) {
  handles all = {.costs = costs_with_work(5),
                 .id = legacy_id("syn", 1),
                 .options = new_options(),
                 .sink = new_memory()};
  OK(perfkit_token_new(&all.token, &caught));
  OK(perfkit_options_set_token(all.options, all.token, &caught));
  OK(perfkit_options_set_integer(all.options, PERFKIT_OPTION_BATCH_ROWS, 10, &caught));
  OK(perfkit_store_open("store", all.options, &all.store, &caught));
  if (!file_exists("store/self-profile")) {
    perfkit_source* packed = recording_source();
    OK(perfkit_store_put(all.store, all.id, packed, all.options, &caught));
    perfkit_source_free(packed);
  }
  OK(perfkit_store_get_raw(all.store, all.id, all.options, &all.source, &caught));
  OK(perfkit_profile_read(all.source, all.options, &all.profile, &caught));
  OK(perfkit_events_open(all.profile, all.options, &all.events, &caught));
  all.set = set_of(all.profile);
  OK(perfkit_cache_new(all.store, 1, all.options, &all.cache, &caught));
  OK(perfkit_cache_get(all.cache, all.id, all.options, &all.summary, &caught));
  OK(perfkit_summary_diff(all.summary, all.summary, all.options, &all.result, &caught));
  OK(perfkit_summary_table(all.summary, "rows", all.options, &all.table, &caught));
  OK(perfkit_costs_tree(all.costs, all.options, &all.tree, &caught));
  return all;
}

void free_handles(handles* all) {
#define FREE_HANDLE(kind) perfkit_##kind##_free(all->kind);
  EACH_KIND(FREE_HANDLE)
}
