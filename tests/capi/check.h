/* What the C tests share. A failed check ends the program, and each test runs in an empty folder.
 */
#ifndef PERFKIT_TESTS_CAPI_CHECK_H_
#define PERFKIT_TESTS_CAPI_CHECK_H_

#include <perfkit/perfkit.h>

#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)

/* These take a call whose last argument is `&caught`. */
#define OK(call) FAILS(call, PERFKIT_OK, "")
#define FAILS(call, status, words) check_status(call, status, words, #call, __FILE__, __LINE__)
#define REFUSES(call, words) FAILS(call, PERFKIT_INVALID_ARGUMENT, words)

extern perfkit_error* caught;
extern const char* recording; /* The path of a real profile, compressed, with item names. */

void check_true(int holds, const char* text, const char* file, int line);
void check_status(perfkit_status found, perfkit_status wanted, const char* words, const char* text,
                  const char* file, int line);

int equal(const char* text, const char* other);
int contains(const char* text, const char* part);
int file_exists(const char* path);
void write_file(const char* path, const char* text);

int64_t integer_at(const perfkit_table* table, const char* key, size_t row);
const char* text_at(const perfkit_table* table, const char* key, size_t row);
perfkit_column column_named(const perfkit_table* table, const char* key);
int64_t sum_of(const perfkit_table* table, const char* key);
/* One integer of a result's table "facts". */
int64_t fact_of(const perfkit_result* result, const char* key);

/* The caller frees each of these. */
perfkit_options* new_options(void);
perfkit_sink* new_memory(void);
perfkit_source* source_of(const char* text);
perfkit_source* recording_source(void);
perfkit_profile* recording_profile(void);
perfkit_set* set_of(const perfkit_profile* profile);
perfkit_summary* summary_of(const perfkit_profile* profile);
/* Callgrind's counts for a `main` that runs 10 instructions and calls `work`. */
perfkit_costs* costs_with_work(int instructions);
perfkit_id* legacy_id(const char* benchmark, int64_t collection);

/* A perfkit_destroy_fn for a context that starts with an int, which it counts up. */
void count_destruction(void* context);

#endif /* PERFKIT_TESTS_CAPI_CHECK_H_ */
