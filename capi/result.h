// The ways in which one of the library's results can be seen from C.
#pragma once

#include "perfkit/base/document.h"
#include "table.h"

namespace perfkit::capi {

// The functions share ownership of what they show.
struct Result {
  std::vector<NamedTable> tables;  // CSV shows the first.
  // Without these, every format shows the first table.
  std::function<Document()> describe;
  std::function<absl::Status(Sink&)> write_json;
  std::string verdict;  // Empty without a gate.

  void Write(const PrintOptions& options, perfkit_sink* sink) const;
};

template <typename T>
std::shared_ptr<const T> Shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

inline NamedTable Named(std::string_view name, Table table) {
  return {name, [shared = Shared(std::move(table))] { return *shared; }};
}

inline NamedTable Named(const Diagnostics& diagnostics) {
  return Named("diagnostics", DiagnosticsTable(diagnostics));
}

}  // namespace perfkit::capi

struct perfkit_result : perfkit::capi::Handle<perfkit::capi::Result> {
  using Handle::Handle;
};
