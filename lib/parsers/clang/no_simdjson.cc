// Stands in for trace_json.cc in a build without simdjson.

#include "base/status.h"
#include "parsers/clang/trace_json.h"

namespace perfkit::clang {

absl::Status ReadTraceJson(const Source& source, const ReadOptions& /*options*/,
                           const VisitEvent& /*visit*/, TraceFacts& /*facts*/) {
  return MachineFault(InFile(
      source.name(), absl::UnimplementedError("reading clang's traces is not built in: configure "
                                              "perfkit with -Dclang_traces=enabled")));
}

}  // namespace perfkit::clang
