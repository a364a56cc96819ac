#include "perfkit/render/result.h"

#include "analysis/results/parts.h"
#include "perfkit/render/trace.h"
#include "perfkit/render/view.h"

namespace perfkit {

Result ToResult(const TraceResult& trace) {
  const Table facts = OneRow({{CountColumn("intervals_kept"), trace.intervals_kept},
                              {CountColumn("intervals_dropped"), trace.intervals_dropped},
                              {CountColumn("minimum_duration"), trace.minimum_duration}});
  return Result({.tables = {{"facts", [=] { return facts; }}}, .diagnostics = trace.diagnostics});
}

Result ToResult(const RenderedView& view) {
  const Table facts = OneRow({{{"file_name"}, view.file_name},
                              {{"content_type"}, view.content_type},
                              {IdColumn("is_download"), view.is_download}});
  return Result({.tables = {{"facts", [=] { return facts; }}}, .diagnostics = view.diagnostics});
}

}  // namespace perfkit
