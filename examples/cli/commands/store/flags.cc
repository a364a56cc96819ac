#include "flags.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "failure.h"
#include "input.h"
#include "perfkit/base/quantity.h"

namespace perfkit::cli {
namespace {

// An option that the library parses.
template <typename Target, typename Parser>
Argument& Parsed(Arguments& arguments, std::string name, std::string value_name, Target& target,
                 Parser parse, std::string help) {
  Argument& argument = arguments.Custom(
      std::move(name), std::move(value_name),
      [&target, parse](const std::string& text) { target = Must(parse(text)); }, std::move(help));
  argument.repeats = false;
  return argument;
}

}  // namespace

void StoreFlags::Declare(Arguments& arguments) {
  arguments
      .Positional("STORE", location_,
                  "A folder, or an s3://, gs:// or http(s):// URL (default: " + Location() + ")")
      .Required(false);
  DeclareReaching(arguments);
}

void StoreFlags::DeclareRequired(Arguments& arguments) {
  arguments.Positional("STORE", location_, "A folder, or an s3://, gs:// or http(s):// URL");
  DeclareReaching(arguments);
}

void StoreFlags::DeclareReaching(Arguments& arguments) {
  arguments.Option("--endpoint", "URL", endpoint_, "A server in place of AWS or Google");
  arguments.Option("--region", "NAME", region_, "The bucket's region");
  arguments.Choice<std::optional<bool>, bool>("--addressing", path_style_,
                                              {{"path", true}, {"virtual", false}},
                                              "Put the bucket's name in the path, or in the host");
  arguments.Flag("--anonymous", anonymous_, "Send no credentials, as for a public bucket");
  arguments.Option("--timeout", "SECONDS", timeout_seconds_,
                   "How long a server may stay silent (default: 30)");
}

void StoreFlags::DeclareWriting(Arguments& arguments) {
  arguments.Flag("--compress", profile_options_.compress_local,
                 "Compress in a local store too, which rustc-perf cannot read");
  arguments.Flag("--public-read", profile_options_.public_read, "Let anyone read the object");
  arguments.Option("--storage-class", "NAME", storage_class_,
                   "Default: INTELLIGENT_TIERING on AWS, and the bucket's own elsewhere");
  Parsed(arguments, "--part-size", "SIZE", part_bytes_, ParseSize,
         "Upload a larger object in parts of this size (default: 64MiB)");
}

std::optional<std::string> StoreFlags::TakeLocation() {
  return std::exchange(location_, std::nullopt);
}

std::shared_ptr<BlobStore> StoreFlags::OpenBlobs(const Monitor& monitor) {
  opened_with_ = Options(Location(), monitor);
  return Must(OpenBlobStore(Location(), opened_with_));
}

ProfileStore StoreFlags::Open(const Monitor& monitor) {
  return ProfileStore(OpenBlobs(monitor), profile_options_);
}

SharedSource StoreFlags::OpenProfile(const std::string& name, const ReadOptions& options) const {
  const Place place = PlaceOf(name);
  if (place == Place::kPath) return Must(OpenFile(CompleteProfilePath(name), options));
  if (place == Place::kStandardInput) return Must(OpenInput(name, options));
  const StoreOptions settings = Options(name, options.monitor);
  SharedSource object = Must(OpenObject(name, settings, options));
  if (object == nullptr) NotStored(WithoutSecrets(name), settings);
  return object;
}

void StoreFlags::Lacks(const ProfileStore& store, const ProfileId& id) const {
  const absl::StatusOr<std::string> key = KeyOf(id);
  if (key.ok()) NotStored(store.blobs().Locate(*key), opened_with_);
  throw Failure(ExitStatus::kNotStored, store.blobs().Locate("") +
                                            ": no collection of this profile is stored; for one " +
                                            "in the current layout, give --target");
}

StoreOptions StoreFlags::Options(const std::string& location, const Monitor& monitor) const {
  StoreOptions options = Must(StoreOptionsFromEnvironment(
      location, endpoint_.value_or(""), {.enabled = !anonymous_, .monitor = monitor}));
  options.region = region_.value_or(options.region);
  options.part_bytes = part_bytes_.value_or(options.part_bytes);
  options.storage_class = storage_class_;
  if (path_style_) options.path_style = path_style_;
  if (timeout_seconds_) {
    constexpr double kPastAnyLimit = 1e9;
    const std::chrono::duration<double> seconds(std::min(*timeout_seconds_, kPastAnyLimit));
    options.timeout = std::chrono::ceil<std::chrono::milliseconds>(seconds);
  }
  return options;
}

void IdFlags::Declare(Arguments& arguments) {
  arguments.Option("--artifact", "A", id_.artifact, "The compiler: a number, commit or tag")
      .Required();
  arguments.Option("--benchmark", "B", id_.benchmark, "The benchmark's name").Required();
  Parsed(arguments, "--profile", "P", id_.profile, ParseBuildProfile,
         "check, debug, opt, doc, doc-json or clippy")
      .Required();
  Parsed(arguments, "--scenario", "S", id_.scenario, ParseScenario,
         "full, incr-full, incr-unchanged or 'incr-patched: NAME'")
      .Required();
  arguments.Option("--collection", "N", collection_,
                   "For the legacy layout (default for reading: the highest)");
  arguments.Option("--target", "TRIPLE", target_, "For the current layout");
  Parsed(arguments, "--backend", "NAME", backend_, ParseCodegenBackend,
         "With --target: llvm (default) or cranelift");
  arguments.Option("--frontend-threads", "N", frontend_threads_,
                   "With --target (default: the older key without a thread count)");
}

ProfileId IdFlags::Id() const {
  if (collection_ && (target_ || backend_ || frontend_threads_)) {
    WrongCall(
        "--collection is for the legacy layout, so it cannot go with --target, --backend or "
        "--frontend-threads");
  }
  if (!target_ && (backend_ || frontend_threads_)) {
    WrongCall("--backend and --frontend-threads need --target");
  }
  ProfileId id = id_;
  id.layout = LegacyLayout{collection_};
  if (target_) {
    id.layout = TargetLayout{*target_, backend_.value_or(CodegenBackend::kLlvm), frontend_threads_};
  }
  return id;
}

}  // namespace perfkit::cli
