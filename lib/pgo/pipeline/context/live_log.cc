#include "pgo/pipeline/context/live_log.h"

#include <ctime>

#include "base/text/escape.h"
#include "base/text/text.h"

namespace perfkit {

LogGroups LogGroupsFor(const Environment& environment) {
  const auto is_true = [&](std::string_view name) {
    return Lowercase(environment.Get(name).value_or("")) == "true";
  };
  if (is_true("GITHUB_ACTIONS")) return LogGroups::kGitHub;
  if (is_true("GITLAB_CI")) return LogGroups::kGitLab;
  return is_true("TF_BUILD") ? LogGroups::kAzure : LogGroups::kNone;
}

namespace pgo {

std::string LiveLog::GitLabMark(std::string_view which, std::string_view options) const {
  return Cat("\x1b[0Ksection_", which, ":", std::time(nullptr), ":perfkit_", group_number_, options,
             "\r\x1b[0K");
}

void LiveLog::BeginGroup(std::string_view title) {
  ++group_number_;
  std::string mark = "==> ";
  if (groups_ == LogGroups::kGitHub) mark = "::group::";
  if (groups_ == LogGroups::kGitLab) mark = GitLabMark("start", "[collapsed=true]");
  if (groups_ == LogGroups::kAzure) mark = "##[group]";
  WriteLine(mark + Printable(title));
}

void LiveLog::EndGroup(std::string_view outcome) {
  if (groups_ == LogGroups::kGitHub) WriteLine("::endgroup::");
  if (groups_ == LogGroups::kGitLab) WriteLine(GitLabMark("end", ""));
  if (groups_ == LogGroups::kAzure) WriteLine("##[endgroup]");
  Say(outcome);
}

void LiveLog::Say(std::string_view line) { WriteLine(Printable(line)); }

void LiveLog::WriteLine(std::string_view line) { Relay(Cat(is_in_line_ ? "\n" : "", line, "\n")); }

void LiveLog::Relay(std::string_view bytes) {
  if (sink_ == nullptr || bytes.empty()) return;
  sink_->Write(bytes).IgnoreError();
  is_in_line_ = !bytes.ends_with('\n');
}

}  // namespace pgo
}  // namespace perfkit
