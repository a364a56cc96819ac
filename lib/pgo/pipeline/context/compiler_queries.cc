#include "pgo/pipeline/context/compiler_queries.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/status.h"

namespace perfkit::pgo {

ToolFinder CompilerQueries::Finder() const {
  return {places_->environment, IsFolder(places_->directory) ? places_->directory : places_->base,
          *monitor_};
}

absl::StatusOr<std::string> CompilerQueries::Ask(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), places_->compiler);
  if (!answers_.contains(arguments)) answers_.emplace(arguments, Finder().Ask(arguments));
  return answers_.at(arguments);
}

absl::StatusOr<std::string> CompilerQueries::Version() {
  const absl::StatusOr<std::string> answer = Ask({"--version"});
  for (std::string_view text = answer.ok() ? *answer : std::string_view(); !text.empty();) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    if (std::ranges::count(number, '.') == 2 && !number.ends_with('.')) return std::string(number);
    text.remove_prefix(number.size());
  }
  if (session_->is_dry()) return "{version}";
  RETURN_IF_ERROR(answer.status());
  return FailedPrecondition(places_->compiler, " --version shows no x.y.z; ",
                            remedy::Use("variables", "version=VERSION"));
}

absl::StatusOr<cargo::BuildSettings> CompilerQueries::CargoSettings(
    const std::filesystem::path& directory, const Environment& environment) {
  return cargo::ReadBuildSettings(directory, environment, [&](std::vector<std::string> arguments) {
    absl::StatusOr<std::string> answer = Ask(std::move(arguments));
    return answer.ok() || !session_->is_dry() ? answer : "host: {triple}";
  });
}

}  // namespace perfkit::pgo
