#include "table.h"

#include "bytes.h"
#include "perfkit/base/arrow.h"

namespace perfkit::capi {
namespace {

Format ToFormat(int32_t format) {
  switch (format) {
    case PERFKIT_FORMAT_TEXT: return Format::kText;
    case PERFKIT_FORMAT_MARKDOWN: return Format::kMarkdown;
    case PERFKIT_FORMAT_CSV: return Format::kCsv;
    case PERFKIT_FORMAT_JSON: return Format::kJson;
    default: WrongCall("no format is numbered " + std::to_string(format));
  }
}

std::string_view TypeOf(const Column& column) {
  if (column.spec.measure == Measure::kText) return "text";
  return column.holds_reals() ? "real" : "integer";
}

// The column of a cell that is there and has that type.
const Column& ColumnOfCell(const perfkit_table* table, const char* key, size_t row,
                           std::string_view type) {
  const Table& rows = *Use(NAMED(table)).table();
  const Column* column = rows.Find(NotNull(NAMED(key)));
  if (column == nullptr) {
    std::string keys;
    for (const Column& each : rows.columns) keys += " " + each.spec.key;
    WrongCall("the table has no column '" + std::string(key) + "', only:" + keys);
  }
  if (TypeOf(*column) != type) {
    WrongCall("read '" + column->spec.key + "' with perfkit_table_" + std::string(TypeOf(*column)));
  }
  if (row >= column->size()) WrongCall("the table has no row " + std::to_string(row));
  if (column->is_missing(row)) {
    Must(absl::NotFoundError("row " + std::to_string(row) + " has no '" + key + "'"));
  }
  return *column;
}

}  // namespace

SharedTable::SharedTable(Table table)
    : table_(std::make_shared<const Table>(std::move(table))), views_(table_->columns.size()) {}

PrintOptions PrintOptionsFor(int32_t format, const Settings& settings) {
  return {.format = ToFormat(format),
          .width = settings.Get<size_t>(PERFKIT_OPTION_WIDTH),
          .colour = settings.Get<bool>(PERFKIT_OPTION_COLOUR)};
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

void perfkit_table_free(perfkit_table* table) { Free(table); }

size_t perfkit_table_row_count(const perfkit_table* table) {
  const SharedTable* held = Peek(table);
  return held != nullptr ? held->table()->row_count() : 0;
}

size_t perfkit_table_column_count(const perfkit_table* table) {
  const SharedTable* held = Peek(table);
  return held != nullptr ? held->table()->columns.size() : 0;
}

perfkit_status perfkit_table_integer(const perfkit_table* table, const char* key, size_t row,
                                     int64_t* value, perfkit_error** error) {
  return Give(NAMED(value), error,
              [&] { return ColumnOfCell(table, key, row, "integer").integers[row]; });
}

perfkit_status perfkit_table_real(const perfkit_table* table, const char* key, size_t row,
                                  double* value, perfkit_error** error) {
  return Give(NAMED(value), error,
              [&] { return ColumnOfCell(table, key, row, "real").reals[row]; });
}

perfkit_status perfkit_table_text(const perfkit_table* table, const char* key, size_t row,
                                  const char** text, size_t* length, perfkit_error** error) {
  if (length != nullptr) *length = 0;
  return Give(NAMED(text), error, [&] {
    const Column& column = ColumnOfCell(table, key, row, "text");
    return LendText(&(*column.dictionary)[column.integers[row]], length);
  });
}

perfkit_status perfkit_table_write(const perfkit_table* table, int32_t format,
                                   const perfkit_options* options, perfkit_sink* sink,
                                   perfkit_error** error) {
  return Guard(error, [&] {
    const Table& rows = *Use(NAMED(table)).table();
    const PrintOptions print = PrintOptionsFor(format, Settings(options));
    Use(NAMED(sink)).Receive([&](Sink& out) { Must(WriteTable(rows, print, out)); });
  });
}

perfkit_status perfkit_table_export(const perfkit_table* table, ArrowArrayStream* stream,
                                    perfkit_error** error) {
  return Give(NAMED(stream), error, [&] { return ToArrowStream(Use(NAMED(table)).table()); });
}
