#include "input.h"

#include <unistd.h>

#include <cstdlib>

#include "failure.h"

namespace perfkit::cli {

std::filesystem::path TemporaryDirectory() {
  const char* directory = std::getenv("TMPDIR");
  return directory != nullptr && *directory != '\0' ? directory : ReadOptions().temporary_directory;
}

void ReadFlags::Declare(Arguments& arguments) {
  DeclareForOneThread(arguments);
  DeclareThreads(arguments);
}

void ReadFlags::DeclareForOneThread(Arguments& arguments) {
  arguments.Flag("--recover", options_.recover, "Read what is left of a damaged input");
  DeclareLimits(arguments);
}

void ReadFlags::DeclareLimits(Arguments& arguments) {
  arguments.Custom(
      "--limit", "NAME=VALUE", [this](const std::string& text) { Must(options_.limits.Set(text)); },
      "Change a limit on input, such as unpacked_bytes=64GiB");
}

void ReadFlags::DeclareThreads(Arguments& arguments, const std::string& help) {
  arguments.Option("-j,--threads", "N", options_.threads, help + " (default: one per core)");
}

ReadOptions ReadFlags::Options(const Console& console) const {
  ReadOptions options = options_;
  options.temporary_directory = TemporaryDirectory();
  options.monitor = console.monitor();
  return options;
}

Place PlaceOf(const std::string& name) {
  if (name == "-") return Place::kStandardInput;
  std::error_code absent;
  return IsUrl(name) && !std::filesystem::exists(name, absent) ? Place::kUrl : Place::kPath;
}

std::vector<Input> Locate(const std::vector<std::string>& names, const ReadOptions& options) {
  std::vector<Input> inputs;
  inputs.reserve(names.size());
  for (const std::string& name : names) {
    inputs.push_back(PlaceOf(name) == Place::kPath ? Input(name) : Must(OpenInput(name, options)));
  }
  return inputs;
}

absl::StatusOr<SharedSource> OpenInput(const std::string& name, const ReadOptions& options) {
  const Place place = PlaceOf(name);
  if (place == Place::kStandardInput)
    return DrainDescriptor(STDIN_FILENO, "standard input", options);
  if (place == Place::kPath) return OpenFile(name, options);

  const StoreOptions settings =
      Must(StoreOptionsFromEnvironment(name, {}, {.monitor = options.monitor}));
  absl::StatusOr<SharedSource> object = OpenObject(name, settings, options);
  if (object.ok() && *object == nullptr) NotStored(WithoutSecrets(name), settings);
  return object;
}

void NotStored(const std::string& place, const StoreOptions& options) {
  const bool may_be_private = place.starts_with("http") && IsUrl(place);
  const bool lacks_keys = !options.credentials && options.bearer_token.empty() &&
                          (place.starts_with("s3://") || place.starts_with("gs://"));
  std::string message = place + ": not stored";
  if (may_be_private || lacks_keys) message += ", or not public";
  if (lacks_keys) message += " (no credentials were found)";
  throw Failure(ExitStatus::kNotStored, message);
}

}  // namespace perfkit::cli
