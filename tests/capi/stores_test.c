/* Stores in a folder and of callbacks, and the cache. */
#include <stdio.h>

#include "check.h"

/* What holds for every store that starts out empty. */
static void check_profiles_round_trip(const perfkit_store* store) {
  perfkit_source* source = recording_source();
  perfkit_id* id = legacy_id("syn", 3);
  perfkit_id* latest = legacy_id("syn", -1);
  perfkit_profile* profile = NULL;
  perfkit_source* raw = NULL;
  perfkit_table* listed = NULL;
  int32_t answer = 0;
  char magic[5] = {0};
  OK(perfkit_store_get(store, id, NULL, &profile, &caught));
  CHECK(profile == NULL);

  OK(perfkit_store_put(store, id, source, NULL, &caught));
  OK(perfkit_store_get(store, latest, NULL, &profile, &caught));
  CHECK(profile != NULL);
  OK(perfkit_store_get_raw(store, id, NULL, &raw, &caught));
  OK(perfkit_source_read(raw, 0, magic, 4, &caught));
  CHECK(equal(magic, "MMPD"));
  OK(perfkit_store_list(store, NULL, "syn", NULL, &listed, &caught));
  CHECK(equal(text_at(listed, "key", 0), perfkit_id_key(id, NULL)));
  OK(perfkit_store_has_object(store, perfkit_id_key(id, NULL), NULL, &answer, &caught));
  CHECK(answer == 1);
  REFUSES(perfkit_store_put_object(store, "../outside", source, NULL, &caught), "");

  for (int32_t was_there = 1; was_there >= 0; --was_there) {
    OK(perfkit_store_remove(store, id, NULL, &answer, &caught));
    CHECK(answer == was_there);
  }
  perfkit_table_free(listed);
  perfkit_source_free(raw);
  perfkit_profile_free(profile);
  perfkit_id_free(latest);
  perfkit_id_free(id);
  perfkit_source_free(source);
}

static perfkit_store* folder_store(void) {
  perfkit_store* store = NULL;
  OK(perfkit_store_open("store", NULL, &store, &caught));
  return store;
}

void test_a_folder_stores_profiles_and_objects(void) {
  perfkit_store* store = folder_store();
  perfkit_source* bytes = source_of("12345");
  perfkit_table* listed = NULL;
  check_profiles_round_trip(store);
  OK(perfkit_store_put_object(store, "notes/a", bytes, NULL, &caught));
  perfkit_source_free(bytes);
  OK(perfkit_store_list_objects(store, "notes/", NULL, &listed, &caught));
  CHECK(equal(text_at(listed, "key", 0), "notes/a") && sum_of(listed, "size") == 5);
  OK(perfkit_store_remove_object(store, "notes/a", NULL, &caught));
  OK(perfkit_store_get_object(store, "notes/a", NULL, &bytes, &caught));
  CHECK(bytes == NULL);
  perfkit_table_free(listed);
  perfkit_store_free(store);
}

void test_ids_are_checked(void) {
  perfkit_id* id = NULL;
  perfkit_id* parsed = NULL;
  REFUSES(perfkit_id_new("abc", "syn", "fast", "full", "t", NULL, 1, &id, &caught), "fast");
  REFUSES(perfkit_id_new("abc", "syn", "opt", "full", "t", NULL, -2, &id, &caught), "out of range");
  REFUSES(perfkit_id_from_key("notes/a", &id, &caught), "not the key");
  OK(perfkit_id_new("abc", "syn", "opt", "full", "t", "cranelift", 4, &id, &caught));
  CHECK(contains(perfkit_id_key(id, NULL), "/frontend_threads_4/"));
  OK(perfkit_id_from_key(perfkit_id_key(id, NULL), &parsed, &caught));
  perfkit_id_free(parsed);
  perfkit_id_free(id);
}

void test_a_bucket_needs_the_network_stores(void) {
  perfkit_options* options = new_options();
  perfkit_store* store = NULL;
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_ENDPOINT, "http://127.0.0.1:1", &caught));
  /* Opening contacts no host. */
  FAILS(perfkit_store_open("s3://bucket", options, &store, &caught),
        perfkit_has_feature("network") ? PERFKIT_OK : PERFKIT_NOT_BUILT_IN, "");
  perfkit_store_free(store);
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_ACCESS_KEY_ID, "half", &caught));
  REFUSES(perfkit_store_open("s3://bucket", options, &store, &caught), "together");
  perfkit_options_free(options);
}

/* Room for one object. */
typedef struct {
  int destroyed;
  char key[256];
  perfkit_sink* bytes; /* Null while it is empty. */
  int is_down;
} shelf;

static perfkit_status shelf_put(void* context, const char* key, const perfkit_source* bytes,
                                perfkit_error** failure) {
  shelf* self = context;
  perfkit_profile* kept = NULL;
  REFUSES(perfkit_profile_read(bytes, NULL, &kept, &caught), "only lent");
  snprintf(self->key, sizeof self->key, "%s", key);
  self->bytes = new_memory();
  return perfkit_source_write(bytes, NULL, self->bytes, failure);
}

static perfkit_status shelf_get(void* context, const char* key, perfkit_source** bytes,
                                perfkit_error** failure) {
  const shelf* self = context;
  if (self->is_down) {
    *failure = perfkit_error_new(PERFKIT_UNAVAILABLE, "closed for lunch");
    return PERFKIT_UNAVAILABLE;
  }
  if (self->bytes == NULL || !equal(key, self->key)) return PERFKIT_OK;
  size_t size = 0;
  const char* data = perfkit_sink_bytes(self->bytes, &size);
  return perfkit_source_from_bytes(data, size, key, bytes, failure);
}

static perfkit_status shelf_list(void* context, const char* prefix, perfkit_listing* listing,
                                 perfkit_error** failure) {
  const shelf* self = context;
  if (self->bytes == NULL || !contains(self->key, prefix)) return PERFKIT_OK;
  return perfkit_listing_add(listing, self->key, 1, failure);
}

static perfkit_status shelf_remove(void* context, const char* key, perfkit_error** failure) {
  shelf* self = context;
  CHECK(equal(key, self->key) && *failure == NULL);
  perfkit_sink_free(self->bytes);
  self->bytes = NULL;
  return PERFKIT_OK;
}

void test_callbacks_make_a_store(void) {
  shelf state = {0};
  const perfkit_store_callbacks callbacks = {.size = sizeof callbacks,
                                             .context = &state,
                                             .destroy = count_destruction,
                                             .put = shelf_put,
                                             .get = shelf_get,
                                             .list = shelf_list,
                                             .remove = shelf_remove};
  perfkit_store* store = NULL;
  perfkit_source* bytes = NULL;
  perfkit_cache* cache = NULL;
  OK(perfkit_store_from_callbacks("shelf", &callbacks, &store, &caught));
  check_profiles_round_trip(store);
  state.is_down = 1;
  FAILS(perfkit_store_get_object(store, "a", NULL, &bytes, &caught), PERFKIT_UNAVAILABLE,
        "shelf/a: closed for lunch");

  OK(perfkit_cache_new(store, 1, NULL, &cache, &caught));
  perfkit_store_free(store);
  CHECK(state.destroyed == 0);
  perfkit_cache_free(cache);
  CHECK(state.destroyed == 1);
}

void test_a_table_of_callbacks_can_grow(void) {
  int destroyed = 0;
  struct {
    perfkit_store_callbacks known;
    void* added_later;
  } newer = {{.size = sizeof newer, .context = &destroyed, .destroy = count_destruction}, NULL};
  perfkit_store* store = NULL;
  OK(perfkit_store_from_callbacks("bare", &newer.known, &store, &caught));
  FAILS(perfkit_store_remove_object(store, "a", NULL, &caught), PERFKIT_FAILED_PRECONDITION,
        "no callback `remove`");
  perfkit_store_free(store);
  newer.added_later = &newer;
  REFUSES(perfkit_store_from_callbacks("bare", &newer.known, &store, &caught), "sets a field");
  newer.known.size = 0;
  REFUSES(perfkit_store_from_callbacks("bare", &newer.known, &store, &caught), "size");
  CHECK(destroyed == 2);
}

static int32_t note_outcome(void* outcomes, size_t index, perfkit_profile* profile,
                            perfkit_error* failure) {
  ((int*)outcomes)[index] = profile != NULL ? -1 : perfkit_error_status(failure);
  perfkit_profile_free(profile);
  perfkit_error_free(failure);
  return 0;
}

void test_one_bad_profile_does_not_stop_a_batch(void) {
  perfkit_store* store = folder_store();
  perfkit_id* ids[] = {legacy_id("good", 1), legacy_id("absent", 1), legacy_id("damaged", 1)};
  const char* paths[] = {recording, "absent"};
  perfkit_source* junk = source_of("junk");
  perfkit_error* failures[2];
  int outcomes[3] = {0};
  OK(perfkit_store_put_many(store, (const perfkit_id* const*)ids, paths, 2, NULL, failures,
                            &caught));
  CHECK(failures[0] == NULL && perfkit_error_status(failures[1]) == PERFKIT_NOT_FOUND);
  CHECK(equal(perfkit_error_path(failures[1], NULL), "absent"));
  OK(perfkit_store_put_object(store, perfkit_id_key(ids[2], NULL), junk, NULL, &caught));
  OK(perfkit_store_get_many(store, (const perfkit_id* const*)ids, 3, NULL, note_outcome, outcomes,
                            &caught));
  CHECK(outcomes[0] == -1 && outcomes[1] == PERFKIT_OK && outcomes[2] == PERFKIT_DATA_LOSS);

  for (size_t i = 0; i < 3; ++i) perfkit_id_free(ids[i]);
  perfkit_error_free(failures[1]);
  perfkit_source_free(junk);
  perfkit_store_free(store);
}

void test_the_cache_loads_once(void) {
  perfkit_store* store = folder_store();
  perfkit_source* source = recording_source();
  perfkit_id* id = legacy_id("syn", 1);
  perfkit_cache* cache = NULL;
  perfkit_summary* summary = NULL;
  perfkit_table* facts = NULL;
  OK(perfkit_cache_new(store, 4, NULL, &cache, &caught));
  OK(perfkit_cache_get(cache, id, NULL, &summary, &caught));
  CHECK(summary == NULL);
  OK(perfkit_store_put(store, id, source, NULL, &caught));
  for (int i = 0; i < 3; ++i) {
    OK(perfkit_cache_get(cache, id, NULL, &summary, &caught));
    CHECK(summary != NULL);
    perfkit_summary_free(summary);
  }
  OK(perfkit_cache_forget(cache, id, &caught));
  OK(perfkit_cache_table(cache, "facts", &facts, &caught));
  CHECK(integer_at(facts, "hits", 0) == 2 && integer_at(facts, "entries", 0) == 0);

  perfkit_table_free(facts);
  perfkit_cache_free(cache);
  perfkit_id_free(id);
  perfkit_source_free(source);
  perfkit_store_free(store);
}
