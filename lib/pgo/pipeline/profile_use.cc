#include "pgo/pipeline/profile_use.h"

#include <algorithm>

#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::pgo {
namespace {

bool HasAny(std::string_view line, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return line.find(phrase) != std::string_view::npos;
  });
}

}  // namespace

ProfileUse::ProfileUse(Context& context) : context_(&context) {
  if (!context.recipe.verify_use) return;
  for (const Component& component : context.places.components) {
    const auto& file = component.copy_to.empty() ? component.profile : component.copy_to;
    if (absl::StatusOr<OpenWatch> watch = OpenWatch::Start(file); watch.ok()) {
      watches_.emplace_back(file, *std::move(watch));
    } else {
      context.session.Warn(
          Diagnose("use_not_verified", watch.status(), "; so the build may have ignored it"));
    }
  }
}

void ProfileUse::Hear(OutputStream stream, std::string_view bytes) {
  constexpr size_t kLongestLine = size_t{16} << 10;
  std::string& line = unfinished_lines_[static_cast<size_t>(stream)];
  for (const char byte : bytes) {
    if (byte == '\n') {
      HearLine(line);
      line.clear();
    } else if (line.size() < kLongestLine) {
      line += byte;
    }
  }
}

void ProfileUse::HearLine(std::string_view line) {
  if (!HasAny(line, {"warning"})) return;
  if (HasAny(line, {"(hash mismatch)", "profile data may be out of date"})) ++stale_warnings_;
  if (refusal_.empty() &&
      HasAny(line, {"unsupported instrumentation profile", "invalid instrumentation profile",
                    "malformed instrumentation profile", "unrecognized instrumentation profile",
                    "truncated profile data", "Not an IR level instrumentation profile"})) {
    refusal_ = line;
  }
}

absl::Status ProfileUse::Verdict() const {
  if (!refusal_.empty()) {
    return FailedPrecondition("the compiler could not read the profile, and built without it: ",
                              refusal_);
  }
  for (const auto& [file, watch] : watches_) {
    if (watch.was_opened()) continue;
    return FailedPrecondition("the build ignored the profile: nothing opened ", file,
                              ". Make sure that it passes the flags on and rebuilds everything; if "
                              "it compiles on another machine, set verify_use = false");
  }
  if (stale_warnings_ > 0) {
    context_->session.Warn(Diagnose("stale_profile", "the compiler gave ",
                                    Counted(stale_warnings_, "warning"),
                                    " of functions that changed since training; generate again"));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
