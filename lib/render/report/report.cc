#include "perfkit/render/report.h"

#include "base/status.h"
#include "base/text/escape.h"
#include "render/page.h"
#include "render/report/page_data.h"

namespace perfkit {
namespace {

// With the scripts, that stays under 10 MB.
constexpr size_t kMostData = 9'500'000;

absl::StatusOr<std::string> DataThatFits(const BuildAnalysis& build, const Monitor& monitor) {
  for (report::Room room;; room = room.Halved()) {
    RETURN_IF_ERROR(monitor.Check());
    ASSIGN_OR_RETURN(std::string data, report::DataFor(build, room));
    if (data.size() <= kMostData || room.rows == 0) return data;
  }
}

std::string DefaultTitle(const Summary* summary) {
  if (summary != nullptr && summary->crates.size() == 1)
    return Cat("Compile time of ", report::Short(summary->crates.front().label));
  return "Where this build's time went";
}

}  // namespace

absl::StatusOr<Diagnostics> WriteReport(const ProfileSet& profiles, const ReportOptions& options,
                                        Sink& sink) {
  ASSIGN_OR_RETURN(const BuildAnalysis build,
                   AnalyseBuild(profiles, {.base = options.base ? &*options.base : nullptr,
                                           .threads = options.threads,
                                           .monitor = options.monitor}));
  ASSIGN_OR_RETURN(const std::string data, DataThatFits(build, options.monitor));
  const std::string title = options.title.empty() ? DefaultTitle(build.summary()) : options.title;
  RETURN_IF_ERROR(
      WritePage("report/page.html", {{"title", EscapeMarkup(title)}, {"data", data}}, sink));
  return build.diagnostics;
}

}  // namespace perfkit
