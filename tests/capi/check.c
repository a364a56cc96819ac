#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

perfkit_error* caught = NULL;
const char* recording = NULL;

void check_true(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  _Exit(1);
}

void check_status(perfkit_status found, perfkit_status wanted, const char* words, const char* text,
                  const char* file, int line) {
  const char* message = perfkit_error_message(caught, NULL);
  const int holds = found == wanted && perfkit_error_status(caught) == wanted &&
                    (caught == NULL) == (wanted == PERFKIT_OK) && contains(message, words);
  if (!holds) fprintf(stderr, "status %d, message \"%s\"\n", (int)found, message);
  check_true(holds, text, file, line);
  perfkit_error_free(caught);
  caught = NULL;
}

int equal(const char* text, const char* other) { return strcmp(text, other) == 0; }
int contains(const char* text, const char* part) { return strstr(text, part) != NULL; }

int file_exists(const char* path) {
  FILE* file = fopen(path, "rb");
  return file != NULL && fclose(file) == 0;
}

void write_file(const char* path, const char* text) {
  FILE* file = fopen(path, "wb");
  CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

int64_t integer_at(const perfkit_table* table, const char* key, size_t row) {
  int64_t value = 0;
  OK(perfkit_table_integer(table, key, row, &value, &caught));
  return value;
}

const char* text_at(const perfkit_table* table, const char* key, size_t row) {
  const char* text = NULL;
  OK(perfkit_table_text(table, key, row, &text, NULL, &caught));
  return text;
}

perfkit_column column_named(const perfkit_table* table, const char* key) {
  perfkit_column column = {.size = sizeof column};
  for (size_t index = 0;; ++index) {
    OK(perfkit_table_column(table, index, &column, &caught));
    if (equal(column.key, key)) return column;
  }
}

int64_t sum_of(const perfkit_table* table, const char* key) {
  const perfkit_column column = column_named(table, key);
  const size_t row_count = perfkit_table_row_count(table);
  int64_t sum = 0;
  for (size_t row = 0; row < row_count; ++row) sum += column.integers[row];
  return sum;
}

int64_t fact_of(const perfkit_result* result, const char* key) {
  perfkit_table* facts = NULL;
  OK(perfkit_result_table(result, "facts", &facts, &caught));
  const int64_t value = integer_at(facts, key, 0);
  perfkit_table_free(facts);
  return value;
}

perfkit_options* new_options(void) {
  perfkit_options* options = NULL;
  OK(perfkit_options_new(&options, &caught));
  return options;
}

perfkit_sink* new_memory(void) {
  perfkit_sink* sink = NULL;
  OK(perfkit_sink_to_memory(&sink, &caught));
  return sink;
}

perfkit_source* source_of(const char* text) {
  perfkit_source* source = NULL;
  OK(perfkit_source_from_bytes(text, strlen(text), "given text", &source, &caught));
  return source;
}

perfkit_source* recording_source(void) {
  perfkit_source* source = NULL;
  OK(perfkit_source_open(recording, NULL, &source, &caught));
  return source;
}

perfkit_profile* recording_profile(void) {
  perfkit_profile* profile = NULL;
  OK(perfkit_profile_open(recording, NULL, &profile, &caught));
  return profile;
}

perfkit_set* set_of(const perfkit_profile* profile) {
  perfkit_set* set = NULL;
  OK(perfkit_set_new(NULL, &set, &caught));
  OK(perfkit_set_add_profile(set, profile, &caught));
  return set;
}

perfkit_summary* summary_of(const perfkit_profile* profile) {
  perfkit_set* set = set_of(profile);
  perfkit_summary* summary = NULL;
  OK(perfkit_set_summarize(set, NULL, &summary, &caught));
  perfkit_set_free(set);
  return summary;
}

perfkit_costs* costs_with_work(int instructions) {
  char text[256];
  snprintf(text, sizeof text,
           "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\nevents: Ir\n"
           "fn=main\n1 10\ncfn=work\ncalls=1 2\n1 %d\nfn=work\n2 %d\ntotals: %d\n",
           instructions, instructions, instructions + 10);
  perfkit_source* source = source_of(text);
  const perfkit_source* sources[] = {source};
  perfkit_costs* costs = NULL;
  OK(perfkit_costs_read(NULL, 0, sources, 1, NULL, &costs, &caught));
  perfkit_source_free(source);
  return costs;
}

perfkit_id* legacy_id(const char* benchmark, int64_t collection) {
  perfkit_id* id = NULL;
  OK(perfkit_id_new_legacy("7", benchmark, "check", "full", collection, &id, &caught));
  return id;
}

void count_destruction(void* context) { ++*(int*)context; }
