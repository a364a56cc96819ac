// Whole columns as C structs, in both directions.
#include <array>

#include "perfkit/base/arrow.h"
#include "perfkit/base/table_rows.h"
#include "table.h"

namespace perfkit::capi {
namespace {

using MeasurePair = std::pair<Measure, int32_t>;

constexpr auto kMeasures = std::to_array<MeasurePair>({
    {Measure::kText, PERFKIT_MEASURE_TEXT},
    {Measure::kId, PERFKIT_MEASURE_ID},
    {Measure::kCount, PERFKIT_MEASURE_COUNT},
    {Measure::kNanoseconds, PERFKIT_MEASURE_NANOSECONDS},
    {Measure::kBytes, PERFKIT_MEASURE_BYTES},
    {Measure::kPercent, PERFKIT_MEASURE_PERCENT},
    {Measure::kReal, PERFKIT_MEASURE_REAL},
});

ColumnSpec SpecOf(const perfkit_column* column) {
  CheckStructSize(NotNull(NAMED(column))->size, sizeof *column, "column");
  RefuseUnknownFields(column, column->size, sizeof *column, "column");
  const auto measure = std::ranges::find(kMeasures, column->measure, &MeasurePair::second);
  if (measure == kMeasures.end())
    WrongCall("no measure is numbered " + std::to_string(column->measure));
  const bool has_heading = column->heading != nullptr && *column->heading != '\0';
  return {.key = NotNull(NAMED(column->key)),
          .heading = has_heading ? column->heading : column->key,
          .measure = measure->first,
          .is_change = column->is_change != 0,
          .unit = column->unit != nullptr ? column->unit : ""};
}

TableCell CellOf(const perfkit_column* column, size_t row) {
  if (column->missing != nullptr && column->missing[row] != 0) return {};
  if (column->measure == PERFKIT_MEASURE_PERCENT || column->measure == PERFKIT_MEASURE_REAL) {
    return NotNull(NAMED(column->reals))[row];
  }
  const int64_t value = NotNull(NAMED(column->integers))[row];
  if (column->measure != PERFKIT_MEASURE_TEXT) return value;
  if (value < 0 || std::cmp_greater_equal(value, column->text_count)) {
    WrongCall("the column '" + std::string(column->key) + "' has no text " + std::to_string(value));
  }
  const auto text = Items(NotNull(NAMED(column->text_lengths))[value],
                          NotNull(NAMED(column->texts))[value], "a text");
  return std::string(text.begin(), text.end());
}

}  // namespace

perfkit_column SharedTable::Describe(size_t index) const {
  if (index >= views_.size()) WrongCall("the table has no column " + std::to_string(index));
  const Column& column = table_->columns[index];
  View& view = views_[index];
  std::call_once(view.made, [&] {
    view.unit = UnitOf(column.spec);
    view.missing.assign(column.missing.begin(), column.missing.end());
    const size_t count = column.dictionary != nullptr ? column.dictionary->size() : 0;
    view.texts.resize(count);
    view.text_lengths.resize(count);
    for (size_t i = 0; i < count; ++i) {
      view.texts[i] = LendText(&(*column.dictionary)[i], &view.text_lengths[i]);
    }
  });
  return {.key = column.spec.key.c_str(),
          .heading = column.spec.heading.c_str(),
          .unit = view.unit.c_str(),
          .integers = column.holds_reals() ? nullptr : column.integers.data(),
          .reals = column.holds_reals() ? column.reals.data() : nullptr,
          .missing = view.missing.empty() ? nullptr : view.missing.data(),
          .texts = view.texts.data(),
          .text_lengths = view.text_lengths.data(),
          .text_count = view.texts.size(),
          .measure = std::ranges::find(kMeasures, column.spec.measure, &MeasurePair::first)->second,
          .is_change = column.spec.is_change ? 1 : 0};
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

perfkit_status perfkit_table_new(const perfkit_column* const* columns, size_t column_count,
                                 size_t row_count, perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    std::vector<ColumnSpec> specs;
    std::vector<TableRow> rows(row_count);
    for (const perfkit_column* column : Items(column_count, NAMED(columns))) {
      specs.push_back(SpecOf(column));
      for (size_t row = 0; row < row_count; ++row) rows[row].push_back(CellOf(column, row));
    }
    return Must(TableFromRows(specs, rows));
  });
}

perfkit_status perfkit_table_column(const perfkit_table* table, size_t index,
                                    perfkit_column* column, perfkit_error** error) {
  return Guard(error, [&] {
    const size_t size = NotNull(NAMED(column))->size;
    CheckStructSize(size, sizeof *column, "column");
    std::memset(column, 0, size);
    column->size = size;
    perfkit_column described = Use(NAMED(table)).Describe(index);
    described.size = size;
    *column = described;
  });
}
