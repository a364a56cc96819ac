#include "storage/remote.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "storage/network/stores.h"
#include "storage/url.h"

namespace perfkit::storage {
namespace {

bool IsWeb(std::string_view url) { return SchemeOf(url).starts_with("http"); }

absl::Status Check(const Credentials& keys) {
  if (keys.access_key_id.empty() || keys.secret_access_key.empty()) {
    return InvalidArgument("credentials need both an access key id and a secret");
  }
  // These two go into headers.
  if (!std::ranges::all_of(keys.access_key_id + keys.session_token, absl::ascii_isgraph)) {
    return InvalidArgument("the access key id and the session token must be ASCII without blanks");
  }
  return absl::OkStatus();
}

absl::Status CheckBearerToken(std::string_view url, const StoreOptions& options) {
  if (SchemeOf(url) != "gs") return InvalidArgument("a bearer token is for gs:// only");
  if (options.credentials) return InvalidArgument("give either keys or a bearer token, not both");
  if (!std::ranges::all_of(options.bearer_token, absl::ascii_isgraph)) {
    return InvalidArgument("the bearer token must be ASCII without blanks");
  }
  return absl::OkStatus();
}

absl::Status Check(std::string_view url, const StoreOptions& options) {
  if (!options.bearer_token.empty()) RETURN_IF_ERROR(CheckBearerToken(url, options));
  if (options.attempts == 0) return InvalidArgument("a store needs at least 1 attempt");
  if (options.timeout.count() <= 0 || options.timeout > std::chrono::hours(24)) {
    return InvalidArgument("the time-out must be from 1 ms to a day");
  }
  if (options.retry_delay.count() < 0) return InvalidArgument("the retry delay is negative");
  return options.credentials ? Check(*options.credentials) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenRemoteStore(std::string_view url,
                                                           const StoreOptions& options) {
  RETURN_IF_ERROR(Check(url, options));
  return IsWeb(url) ? OpenWebStore(url, options) : OpenBucketStore(url, options);
}

absl::StatusOr<SharedSource> OpenRemoteObject(std::string_view url, const StoreOptions& options,
                                              const ReadOptions& read_options) {
  RETURN_IF_ERROR(Check(url, options));
  return IsWeb(url) ? OpenWebObject(url, options, read_options)
                    : OpenBucketObject(url, options, read_options);
}

}  // namespace perfkit::storage
