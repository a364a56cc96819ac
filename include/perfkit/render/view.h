// The one call that a web server needs: from a request's strings to a response.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

//   view               options
//   crox               minimum_duration, collapse_threads, max_size   see TraceOptions
//   flamegraph         max_frames                                     see FlameGraphOptions
//   codegen-schedule   force_width                                    see ScheduleOptions
struct ViewRequest {
  std::string view;
  std::string title;            // Plain text. A trace has none.
  std::optional<Profile> base;  // A trace leaves it out, with a diagnostic.
  // Decoded from a query string: "500", "true" or "false", and for a size also "50MB".
  std::map<std::string, std::string> options;
  Monitor monitor;
};

struct RenderedView {
  std::string bytes;
  std::string file_name;
  std::string content_type;
  bool is_download = false;  // Whether to serve it as an attachment.
  Diagnostics diagnostics;
};

// An unknown view, an unknown option or a bad value is kInvalidArgument, and the message names it.
// Runs on the caller's thread, and is safe from many at once.
absl::StatusOr<RenderedView> RenderView(const Profile& profile, const ViewRequest& request);

}  // namespace perfkit
