#include "analysis/dialects/advice.h"

#include "perfkit/base/quantity.h"

namespace perfkit {

std::string SettingOf(const RecordedStep& step, const std::string& name) {
  const auto found = step.settings.find(name);
  return found == step.settings.end() ? "" : found->second;
}

std::string Took(double nanoseconds) { return FormatDuration(static_cast<uint64_t>(nanoseconds)); }

}  // namespace perfkit
