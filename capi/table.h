// The one handle for every tabular result.
#pragma once

#include <mutex>

#include "options.h"
#include "perfkit/base/table_writer.h"

namespace perfkit::capi {

class SharedTable {
 public:
  SharedTable(Table table);  // NOLINT(google-explicit-constructor)

  const std::shared_ptr<const Table>& table() const { return table_; }

  // Safe from many threads.
  perfkit_column Describe(size_t index) const;

 private:
  // What C needs beside a column's own arrays. Made on first use.
  struct View {
    std::once_flag made;
    std::string unit;
    std::vector<uint8_t> missing;
    std::vector<const char*> texts;
    std::vector<size_t> text_lengths;
  };

  std::shared_ptr<const Table> table_;
  mutable std::vector<View> views_;
};

// [print]
PrintOptions PrintOptionsFor(int32_t format, const Settings& settings);

}  // namespace perfkit::capi

struct perfkit_table : perfkit::capi::Handle<perfkit::capi::SharedTable> {
  using Handle::Handle;
};
