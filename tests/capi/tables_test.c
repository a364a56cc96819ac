/* Tables as cells, as columns and as Arrow streams. */
#include <errno.h>
#include <perfkit/arrow_abi.h>
#include <string.h>

#include "check.h"

/* name     time   share
 * "a\0b"   5      0.5
 * "\xff"   none   1.5 */
static perfkit_table* small_table(void) {
  const char* texts[] = {"\xff", "a\0b"};
  const size_t lengths[] = {1, 3};
  const int64_t indexes[] = {1, 0};
  const int64_t times[] = {5, 0};
  const uint8_t missing[] = {0, 1};
  const double shares[] = {0.5, 1.5};
  const perfkit_column name = {.size = sizeof name,
                               .key = "name",
                               .integers = indexes,
                               .texts = texts,
                               .text_lengths = lengths,
                               .text_count = 2};
  const perfkit_column time = {.size = sizeof time,
                               .key = "time",
                               .integers = times,
                               .missing = missing,
                               .measure = PERFKIT_MEASURE_NANOSECONDS,
                               .is_change = 1};
  const perfkit_column share = {
      .size = sizeof share, .key = "share", .reals = shares, .measure = PERFKIT_MEASURE_PERCENT};
  const perfkit_column* columns[] = {&name, &time, &share};
  perfkit_table* table = NULL;
  OK(perfkit_table_new(columns, 3, 2, &table, &caught));
  return table;
}

void test_cells_are_read_by_key(void) {
  perfkit_table* table = small_table();
  const char* text = NULL;
  size_t length = 0;
  int64_t integer = 0;
  double real = 0;
  OK(perfkit_table_text(table, "name", 0, &text, &length, &caught));
  CHECK(length == 3 && text[2] == 'b' && text[3] == '\0');
  CHECK(equal(text_at(table, "name", 1), "\xef\xbf\xbd"));
  OK(perfkit_table_real(table, "share", 1, &real, &caught));
  CHECK(real == 1.5 && integer_at(table, "time", 0) == 5);

  FAILS(perfkit_table_integer(table, "time", 1, &integer, &caught), PERFKIT_NOT_FOUND, "row 1");
  REFUSES(perfkit_table_integer(table, "time", 2, &integer, &caught), "no row 2");
  REFUSES(perfkit_table_integer(table, "tiem", 0, &integer, &caught), "name time share");
  REFUSES(perfkit_table_integer(table, "name", 0, &integer, &caught), "perfkit_table_text");

  perfkit_sink* sink = new_memory();
  OK(perfkit_table_write(table, PERFKIT_FORMAT_JSON, NULL, sink, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "\"time\":null"));
  REFUSES(perfkit_table_write(table, 4, NULL, sink, &caught), "no format");
  perfkit_sink_free(sink);
  perfkit_table_free(table);
}

void test_columns_fit_the_callers_struct(void) {
  perfkit_table* table = small_table();
  perfkit_column column = column_named(table, "time");
  CHECK(equal(column.unit, "ns") && column.is_change && column.missing[1] && !column.reals);
  CHECK(column_named(table, "share").missing == NULL);
  REFUSES(perfkit_table_column(table, 3, &column, &caught), "no column 3");
  column.size = 0;
  REFUSES(perfkit_table_column(table, 0, &column, &caught), "size");

  struct {
    perfkit_column known;
    int64_t added_later;
  } newer = {{.size = sizeof newer}, -1};
  OK(perfkit_table_column(table, 0, &newer.known, &caught));
  CHECK(newer.known.size == sizeof newer && newer.added_later == 0);

  const perfkit_column* columns[] = {&newer.known};
  perfkit_table* copy = NULL;
  newer.known.text_count = 1;
  REFUSES(perfkit_table_new(columns, 1, 2, &copy, &caught), "has no text 1");
  newer.added_later = 1;
  REFUSES(perfkit_table_new(columns, 1, 2, &copy, &caught), "sets a field");
  perfkit_table_free(table);
}

void test_arrow_has_the_promised_layout(void) {
  perfkit_table* table = small_table();
  const int64_t* times = column_named(table, "time").integers;
  struct ArrowArrayStream stream;
  struct ArrowSchema schema;
  struct ArrowArray batch;
  struct ArrowArray end;
  OK(perfkit_table_export(table, &stream, &caught));
  perfkit_table_free(table);
  CHECK(stream.get_schema(&stream, &schema) == 0 && stream.get_next(&stream, &batch) == 0);
  CHECK(stream.get_next(&stream, &end) == 0 && end.release == NULL);
  stream.release(&stream);
  CHECK(stream.release == NULL);

  CHECK(equal(schema.format, "+s") && schema.n_children == 3);
  CHECK(equal(schema.children[0]->dictionary->format, "U"));
  CHECK(equal(schema.children[1]->format, "l") && equal(schema.children[2]->format, "g"));
  CHECK(memcmp(schema.children[1]->metadata + 8, "unit", 4) == 0);
  CHECK(memcmp(schema.children[1]->metadata + 16, "ns", 2) == 0);
  schema.release(&schema);

  const struct ArrowArray* time = batch.children[1];
  CHECK(batch.length == 2 && time->null_count == 1 && *(const uint8_t*)time->buffers[0] == 1);
  CHECK(time->buffers[1] == times); /* Not a copy. */

  /* A consumer may move a child out, and keep it longer than the rest. */
  struct ArrowArray name = *batch.children[0];
  batch.children[0]->release = NULL;
  batch.release(&batch);
  const int64_t* offsets = name.dictionary->buffers[1];
  CHECK(name.dictionary->length == 2 && offsets[1] == 3 && offsets[2] == 6);
  CHECK(memcmp(name.dictionary->buffers[2], "a\0b\xef\xbf\xbd", 6) == 0);
  name.release(&name);
}

void test_an_arrow_stream_reports_cancellation(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_options* options = new_options();
  perfkit_token* token = NULL;
  struct ArrowArrayStream stream;
  struct ArrowArray batch;
  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_BATCH_ROWS, 0, &caught));
  REFUSES(perfkit_profile_export_events(profile, options, &stream, &caught), "at least 1");
  CHECK(stream.release == NULL);

  OK(perfkit_token_new(&token, &caught));
  OK(perfkit_options_set_token(options, token, &caught));
  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_BATCH_ROWS, 100, &caught));
  OK(perfkit_profile_export_events(profile, options, &stream, &caught));
  CHECK(stream.get_next(&stream, &batch) == 0 && batch.length == 100);
  batch.release(&batch);
  perfkit_token_cancel(token);
  CHECK(stream.get_next(&stream, &batch) == ECANCELED && batch.release == NULL);
  CHECK(contains(stream.get_last_error(&stream), "ancel"));

  stream.release(&stream);
  perfkit_token_free(token);
  perfkit_options_free(options);
  perfkit_profile_free(profile);
}
