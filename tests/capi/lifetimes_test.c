/* Handles are freed in any order, as by a garbage collector, and shared between threads. */
#include <perfkit/arrow_abi.h>
#include <pthread.h>

#include "handles.h"

#define NUMBER_KIND(kind) kind##_number,
enum { EACH_KIND(NUMBER_KIND) KIND_COUNT };

static void free_one(handles* all, int number) {
#define FREE_IF_CHOSEN(kind)          \
  if (number == kind##_number) {      \
    perfkit_##kind##_free(all->kind); \
    all->kind = NULL;                 \
  }
  EACH_KIND(FREE_IF_CHOSEN)
}

static void check_has_rows(perfkit_status status, perfkit_table** table) {
  OK(status);
  CHECK(perfkit_table_row_count(*table) > 0);
  perfkit_table_free(*table);
}

/* Reads through each handle that is left, down to whatever it was made from. */
static void use_the_rest(const handles* all) {
  perfkit_table* table = NULL;
  if (all->costs)
    check_has_rows(perfkit_costs_table(all->costs, "rows", all->options, &table, &caught), &table);
  if (all->events) check_has_rows(perfkit_events_next(all->events, &table, &caught), &table);
  if (all->profile)
    check_has_rows(perfkit_profile_table(all->profile, "facts", &table, &caught), &table);
  if (all->result)
    check_has_rows(perfkit_result_table(all->result, "rows", &table, &caught), &table);
  if (all->store)
    check_has_rows(perfkit_store_list(all->store, NULL, NULL, NULL, &table, &caught), &table);
  if (all->summary)
    check_has_rows(perfkit_summary_table(all->summary, "crates", NULL, &table, &caught), &table);
  if (all->tree) check_has_rows(perfkit_tree_table(all->tree, "rows", &table, &caught), &table);
  if (all->table) CHECK(column_named(all->table, "label").texts[0][0] != '\0');
  if (all->set && !all->profile && !all->source) {
    perfkit_summary* summary = NULL;
    OK(perfkit_set_summarize(all->set, NULL, &summary, &caught));
    perfkit_summary_free(summary);
  }
}

void test_handles_are_freed_in_any_order(void) {
  uint32_t random = 1;
  for (int round = 0; round < 8; ++round) {
    int order[KIND_COUNT] = {0};
    for (int i = 0; i < KIND_COUNT; ++i) {
      random = (random * 1664525U) + 1013904223U;
      const uint32_t other = (random >> 16) % (uint32_t)(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    handles all = make_handles();
    struct ArrowArrayStream stream;
    struct ArrowArray batch;
    OK(perfkit_profile_export_events(all.profile, all.options, &stream, &caught));
    for (int i = 0; i < KIND_COUNT; ++i) {
      free_one(&all, order[i]);
      use_the_rest(&all);
    }
    CHECK(stream.get_next(&stream, &batch) == 0 && batch.length == 10);
    stream.release(&stream);
    CHECK(((const int64_t*)batch.children[0]->buffers[1])[9] == 9);
    batch.release(&batch);
  }
}

/* Returns what the first column's texts are for this thread, or null if a call failed. */
static void* read_shared_handles(void* context) {
  const handles* all = context;
  perfkit_summary* summary = NULL;
  perfkit_column column = {.size = sizeof column};
  const perfkit_status status = perfkit_set_summarize(all->set, all->options, &summary, NULL);
  perfkit_summary_free(summary);
  if (status || perfkit_table_column(all->table, 0, &column, NULL)) return NULL;
  return (void*)column.texts;
}

void test_const_handles_are_shared_between_threads(void) {
  handles all = make_handles();
  pthread_t threads[4];
  for (size_t i = 0; i < 4; ++i)
    CHECK(pthread_create(&threads[i], NULL, read_shared_handles, &all) == 0);
  for (size_t i = 0; i < 4; ++i) {
    void* texts = NULL;
    CHECK(pthread_join(threads[i], &texts) == 0);
    CHECK(texts == (void*)column_named(all.table, "label").texts);
  }
  free_handles(&all);
}
