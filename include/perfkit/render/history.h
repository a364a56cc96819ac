// Results over commits as one self-contained HTML page, which suits a static host.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "perfkit/analysis/history.h"
#include "perfkit/base/sink.h"

namespace perfkit {

struct HistoryPageOptions {
  std::string title;  // Plain text. Empty for a default.
};

// The page lists the changes, largest first, and has a chart for each series. Each change opens to
// its causes. It takes about 10 bytes for each point.
absl::Status WriteHistoryPage(const History& history, const HistoryPageOptions& options,
                              Sink& sink);

}  // namespace perfkit
