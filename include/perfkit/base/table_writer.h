// Printing tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table.h"

namespace perfkit {

enum class Format : uint8_t {
  kText,      // Aligned columns, with units.
  kMarkdown,  // The same cells, escaped.
  kCsv,       // Keys and plain numbers. Text that starts like a formula gets a leading apostrophe.
  kJson,      // An array with one object per row.
};

struct PrintOptions {
  Format format = Format::kText;
  // For text: the terminal's width, or 0 for no limit. Sentences are wrapped. In a table, long text
  // is shortened in the middle, and then the rightmost columns are left out.
  size_t width = 0;
  // For text: embolden headings with terminal escapes.
  bool colour = false;
};

// Prints one table that arrives in batches with the same columns.
class TableWriter {
 public:
  // `sink` must outlive the writer.
  TableWriter(Sink& sink, const PrintOptions& options) : sink_(&sink), options_(options) {}

  absl::Status Write(const Table& batch);
  // Call once, after the last batch.
  absl::Status Finish();

 private:
  Sink* sink_;
  PrintOptions options_;
  bool wrote_heading_ = false;
  bool wrote_row_ = false;
  std::vector<size_t> widths_;  // Text columns never narrow from one batch to the next.
};

absl::Status WriteTable(const Table& table, const PrintOptions& options, Sink& sink);

}  // namespace perfkit
