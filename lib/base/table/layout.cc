#include "base/table/layout.h"

#include <algorithm>
#include <numeric>

#include "base/saturating.h"
#include "base/text/escape.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

constexpr std::string_view kGap = "  ";

using Row = std::vector<std::string>;

bool IsText(const Column& column) { return column.spec.measure == Measure::kText; }

std::string FormatMagnitude(const Column& column, size_t row) {
  switch (column.spec.measure) {
    case Measure::kText: return std::string(column.text(row));
    case Measure::kId: return Cat(Magnitude(column.integers[row]));
    case Measure::kCount: return FormatCount(Magnitude(column.integers[row]));
    case Measure::kNanoseconds: return FormatDuration(Magnitude(column.integers[row]));
    case Measure::kBytes: return FormatBytes(Magnitude(column.integers[row]));
    case Measure::kPercent: return FormatPercent(std::abs(column.reals[row]));
    case Measure::kReal: return Fixed(std::abs(column.reals[row]), 3);
  }
  return {};
}

// Pads short units ("s", "B"), so that the numbers of a column end under one another.
void AlignUnits(std::vector<Row>& rows, size_t column) {
  const auto unit_width = [](std::string_view cell) {
    return DisplayWidth(cell.substr(std::min(cell.rfind(' '), cell.size())));
  };
  size_t widest = 0;
  for (const Row& row : rows) widest = std::max(widest, unit_width(row[column]));
  for (Row& row : rows) row[column].append(widest - unit_width(row[column]), ' ');
}

std::vector<Row> FormatRows(const Table& table, std::string (*escape)(std::string_view)) {
  std::vector<Row> rows(table.row_count());
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    for (size_t row = 0; row < rows.size(); ++row) {
      const std::string cell = FormatCell(column, row);
      rows[row].push_back(IsText(column) ? escape(cell) : cell);
    }
    if (!IsText(column)) AlignUnits(rows, i);
  }
  return rows;
}

// Narrows the widest text column first, and drops columns from the right when that is not enough.
std::vector<size_t> FitWidths(const Table& table, std::vector<size_t> wanted, size_t limit) {
  constexpr size_t kNarrowestText = 28;
  for (;; wanted.pop_back()) {
    std::vector<size_t> widths = wanted;
    size_t total = std::reduce(widths.begin(), widths.end()) + (kGap.size() * (widths.size() - 1));
    while (total > limit) {
      size_t* widest = nullptr;
      for (size_t i = 0; i < widths.size(); ++i) {
        const size_t bar = widest != nullptr ? *widest : kNarrowestText;
        if (IsText(table.columns[i]) && widths[i] > bar) widest = &widths[i];
      }
      if (widest == nullptr) break;
      const size_t cut = *widest > 2 * limit ? *widest / 2 : 1;
      *widest -= cut;
      total -= cut;
    }
    if (total <= limit || wanted.size() <= 2) return widths;
  }
}

std::string Padded(const Column& column, const std::string& cell, size_t width) {
  const std::string padding(width - std::min(width, DisplayWidth(cell)), ' ');
  return IsText(column) ? cell + padding : padding + cell;
}

std::string TextLine(const Table& table, const Row& cells, const std::vector<size_t>& widths,
                     bool shorten) {
  std::string line;
  for (size_t i = 0; i < widths.size(); ++i) {
    if (i > 0) line += kGap;
    line +=
        Padded(table.columns[i], shorten ? ShortenedTo(widths[i], cells[i]) : cells[i], widths[i]);
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line;
}

std::string MarkdownLine(const Row& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += Cat(" ", Trimmed(cell), " |");
  return line + "\n";
}

Row Headings(const Table& table, std::string (*escape)(std::string_view)) {
  Row headings;
  for (const Column& column : table.columns) headings.push_back(escape(column.spec.heading));
  return headings;
}

std::string LayOutMarkdown(const Table& table, bool with_heading) {
  std::string text;
  if (with_heading) {
    Row rules;
    for (const Column& column : table.columns) rules.emplace_back(IsText(column) ? ":--" : "--:");
    text = MarkdownLine(Headings(table, EscapeMarkdown)) + MarkdownLine(rules);
  }
  for (const Row& row : FormatRows(table, EscapeMarkdown)) text += MarkdownLine(row);
  return text;
}

}  // namespace

std::string FormatCell(const Column& column, size_t row) {
  if (column.is_missing(row)) return {};
  const double value =
      column.holds_reals() ? column.reals[row] : static_cast<double>(column.integers[row]);
  const char* plus = column.spec.is_change && value > 0 ? "+" : "";
  return (value < 0 ? "-" : plus) + FormatMagnitude(column, row);
}

std::string LayOutTable(const Table& table, const PrintOptions& options, bool with_heading,
                        std::vector<size_t>& widths) {
  if (table.columns.empty()) return {};
  if (options.format == Format::kMarkdown) return LayOutMarkdown(table, with_heading);

  const Row headings = Headings(table, Printable);
  const std::vector<Row> rows = FormatRows(table, Printable);
  widths.resize(headings.size());
  for (size_t i = 0; i < widths.size(); ++i) {
    // One huge name should not push every other row's numbers out of sight.
    constexpr size_t kWidestPadding = 100;
    widths[i] = std::max(widths[i], DisplayWidth(headings[i]));
    for (const Row& row : rows) widths[i] = std::max(widths[i], DisplayWidth(row[i]));
    if (options.width == 0) widths[i] = std::min(widths[i], kWidestPadding);
  }
  const auto fitted = options.width == 0 ? widths : FitWidths(table, widths, options.width);
  const bool shorten = options.width != 0;

  std::string text;
  if (with_heading) text = Emboldened(TextLine(table, headings, fitted, shorten), options) + "\n";
  for (const Row& row : rows) text += TextLine(table, row, fitted, shorten) + "\n";
  return text;
}

std::string Emboldened(std::string_view text, const PrintOptions& options) {
  return options.colour ? Cat("\x1b[1m", text, "\x1b[0m") : std::string(text);
}

}  // namespace perfkit
