#include <string>
#include <utility>

#include "base/io/buffered_writer.h"
#include "base/status.h"
#include "base/table/layout.h"
#include "base/text/escape.h"
#include "perfkit/base/table_writer.h"

namespace perfkit {
namespace {

void AppendNumberCell(BufferedWriter& out, const Column& column, size_t row) {
  if (column.holds_reals()) {
    out.AppendNumber(column.reals[row]);
  } else {
    out.AppendNumber(column.integers[row]);
  }
}

void AppendCsvHeading(BufferedWriter& out, const Table& table) {
  for (const Column& column : table.columns) {
    out.Append(CsvCell(column.spec.key));
    out.Append(&column == &table.columns.back() ? '\n' : ',');
  }
}

void AppendCsvRow(BufferedWriter& out, const Table& table, size_t row) {
  for (const Column& column : table.columns) {
    if (column.is_missing(row)) {
      // An empty cell.
    } else if (column.spec.measure == Measure::kText) {
      out.Append(CsvCell(column.text(row)));
    } else {
      AppendNumberCell(out, column, row);
    }
    out.Append(&column == &table.columns.back() ? '\n' : ',');
  }
}

void AppendJsonRow(BufferedWriter& out, const Table& table, size_t row, std::string& scratch) {
  const auto append_string = [&](std::string_view text) {
    scratch.clear();
    AppendJsonString(scratch, text);
    out.Append(scratch);
  };
  for (const Column& column : table.columns) {
    out.Append(&column == &table.columns.front() ? '{' : ',');
    append_string(column.spec.key);
    out.Append(':');
    if (column.is_missing(row)) {
      out.Append("null");
    } else if (column.spec.measure == Measure::kText) {
      append_string(column.text(row));
    } else {
      AppendNumberCell(out, column, row);
    }
  }
  out.Append('}');
}

}  // namespace

absl::Status TableWriter::Write(const Table& batch) {
  const bool first_batch = !std::exchange(wrote_heading_, true);
  if (options_.format == Format::kText || options_.format == Format::kMarkdown) {
    return sink_->Write(LayOutTable(batch, options_, first_batch, widths_));
  }

  BufferedWriter out(*sink_);
  std::string scratch;
  if (options_.format == Format::kCsv && first_batch) AppendCsvHeading(out, batch);
  for (size_t row = 0; row < batch.row_count(); ++row) {
    if (options_.format == Format::kCsv) {
      AppendCsvRow(out, batch, row);
    } else {
      out.Append(std::exchange(wrote_row_, true) ? ",\n" : "[");
      AppendJsonRow(out, batch, row, scratch);
    }
  }
  return out.Flush();
}

absl::Status TableWriter::Finish() {
  if (options_.format != Format::kJson) return absl::OkStatus();
  return sink_->Write(wrote_row_ ? "]\n" : "[]\n");
}

absl::Status WriteTable(const Table& table, const PrintOptions& options, Sink& sink) {
  TableWriter writer(sink, options);
  RETURN_IF_ERROR(writer.Write(table));
  return writer.Finish();
}

}  // namespace perfkit
