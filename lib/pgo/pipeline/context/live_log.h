// The log that the pipeline writes while it runs.
#pragma once

#include <cstddef>
#include <string_view>

#include "perfkit/base/sink.h"
#include "perfkit/pgo/pipeline.h"

namespace perfkit::pgo {

// A log that cannot be written is no reason to stop a build, so nothing here fails.
class LiveLog {
 public:
  // `sink` may be null.
  LiveLog(Sink* sink, LogGroups groups) : sink_(sink), groups_(groups) {}

  void BeginGroup(std::string_view title);
  // `outcome` stays visible when the group is folded.
  void EndGroup(std::string_view outcome);
  void Say(std::string_view line);
  // A program's output, as it is.
  void Relay(std::string_view bytes);

  // Whether programs' output is in the log, and not hidden in a folded group.
  bool shows_output() const { return sink_ != nullptr && groups_ == LogGroups::kNone; }

 private:
  void WriteLine(std::string_view line);
  std::string GitLabMark(std::string_view which, std::string_view options) const;

  Sink* sink_;
  LogGroups groups_;
  size_t group_number_ = 0;
  bool is_in_line_ = false;
};

}  // namespace perfkit::pgo
