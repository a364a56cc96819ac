// From a path or URL to a blob store, or to one object.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit {

// The folder that rustc-perf's collector uses.
inline constexpr std::string_view kDefaultStore = "self-profile-storage";

// An AWS access key, or an HMAC key of Google Cloud Storage.
struct Credentials {
  std::string access_key_id;
  std::string secret_access_key;
  std::string session_token;  // For temporary credentials only.
};

// How to reach a remote store. A local one needs none of this.
struct StoreOptions {
  // Such as "http://127.0.0.1:9000". Empty for AWS itself (s3://) or Google itself (gs://).
  std::string endpoint;
  // Empty for "us-east-1" (s3://) or "auto" (gs://). The server's answer corrects a wrong one.
  std::string region;
  // Whether the bucket's name goes in the path instead of the host. By default it does, except on
  // AWS itself for a name that can be part of a host.
  std::optional<bool> path_style;
  // Without them requests are anonymous, and a read that is refused means "not stored".
  std::optional<Credentials> credentials;
  // For every object written. An empty one leaves the choice to the bucket.
  std::optional<std::string> storage_class;
  // A larger object goes up in parts of this size. From 5 MiB to 5 GiB.
  uint64_t part_bytes = uint64_t{64} << 20;

  // The authorities to trust, as PEM, in place of the system's. TLS is always verified.
  std::filesystem::path ca_bundle;
  std::string proxy;     // A URL. Empty for none.
  std::string no_proxy;  // Hosts to reach directly, with commas between.
  // An attempt fails once it has spent this long connecting, or without moving a byte.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Attempts per request, from 1, for faults that may pass. The wait between two is random, below a
  // bound that starts at `retry_delay` and doubles up to 20 s. A server's Retry-After is added, up
  // to a minute.
  uint32_t attempts = 4;
  std::chrono::milliseconds retry_delay = std::chrono::milliseconds(500);

  // For gs:// only: an OAuth access token, in place of `credentials`.
  std::string bearer_token;
};

struct CredentialSearch {
  // Off for anonymous requests, or to fill in credentials of your own.
  bool enabled = true;
  Monitor monitor;  // Cancels a `credential_process`.
};

// The options for `location` from the usual variables and AWS's credentials and config files, which
// docs/remote-stores.md lists. Contacts no host. An `endpoint` wins over the environment's, and is
// given here because it decides which keys and proxy apply.
//
// Runs the AWS profile's `credential_process`, if that is where the keys come from. Credentials of
// a kind that perfkit cannot use are kFailedPrecondition, since going on anonymously would take a
// private object for a missing one.
absl::StatusOr<StoreOptions> StoreOptionsFromEnvironment(std::string_view location,
                                                         std::string_view endpoint = {},
                                                         const CredentialSearch& search = {});

// Whether `location` starts with a scheme and "://", so that it is not a path.
bool IsUrl(std::string_view location);

// The path that `location` is, or that its file:// URL holds. Any other URL is kInvalidArgument.
absl::StatusOr<std::filesystem::path> LocalPath(std::string_view location);

// `location` for a message or a log: a URL loses any user, password and query.
std::string WithoutSecrets(std::string_view location);

// `location` is a folder, "file:///folder", "s3://bucket/prefix", "gs://bucket/prefix", or a
// read-only "http(s)://host/prefix". Opening contacts no host and creates no folder. In a build
// without the network stores, their URLs are kFailedPrecondition.
absl::StatusOr<std::shared_ptr<BlobStore>> OpenBlobStore(std::string_view location = kDefaultStore,
                                                         const StoreOptions& options = {});

// As BlobStore::Get, for the path or URL of one object: null when it is not stored.
absl::StatusOr<SharedSource> OpenObject(std::string_view location, const StoreOptions& options = {},
                                        const ReadOptions& read_options = {});

}  // namespace perfkit
