#include "storage/network/bucket_service.h"

#include <chrono>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "storage/network/digest.h"
#include "storage/network/signature.h"

namespace perfkit::storage {
namespace {

// AWS's names go with AWS's signature.
Headers InGooglesNames(const Headers& headers) {
  constexpr std::string_view kAws = "x-amz-";
  Headers renamed;
  for (const auto& [name, value] : headers) {
    renamed[name.starts_with(kAws) ? Cat("x-goog-", name.substr(kAws.size())) : name] = value;
  }
  return renamed;
}

}  // namespace

BucketService::BucketService(Bucket bucket, const StoreOptions& options)
    : Service(options),
      bucket_(std::move(bucket)),
      credentials_(options.credentials),
      bearer_token_(options.bearer_token),
      region_(bucket_.region()) {
  Conceal(bearer_token_);
  if (credentials_) {
    Conceal(credentials_->secret_access_key);
    Conceal(credentials_->session_token);
  }
}

absl::Status BucketService::Address(const Call& call, Request& request) const {
  const std::string region = CurrentRegion();
  request.url = bucket_.UrlOf(call.key, region);
  request.url.query = EncodeQuery(call.query);
  // Google is known to check only this hash, and a bucket with Object Lock insists on it. Where
  // OpenSSL forbids MD5, S3 still checks the body against the hash in its signature.
  if (request.body.source != nullptr) {
    const absl::StatusOr<std::string> md5 = Digest(Hash::kMd5, request.body, call.monitor);
    if (md5.ok()) request.headers["content-md5"] = absl::Base64Escape(*md5);
    if (bucket_.is_google() || is_anonymous()) RETURN_IF_ERROR(md5.status());
  }
  if (!bearer_token_.empty()) {
    request.headers = InGooglesNames(request.headers);
    request.headers["authorization"] = Cat("Bearer ", bearer_token_);
  }
  if (!credentials_) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string sha256, Digest(Hash::kSha256, request.body, call.monitor));
  return Sign(request, *credentials_, region, sha256, std::chrono::system_clock::now());
}

// Only the region is taken from the reply, never a host, so no server can send the keys elsewhere.
bool BucketService::Relocate(const Reply& reply) {
  const bool is_misdirected = reply.status == 301 || reply.status == 307 ||
                              reply.code == "AuthorizationHeaderMalformed" ||
                              reply.code == "IllegalLocationConstraintException";
  if (!is_misdirected || !IsRegion(reply.region)) return false;
  const std::scoped_lock lock(mutex_);
  region_ = reply.region;
  return true;
}

std::string BucketService::CurrentRegion() const {
  const std::scoped_lock lock(mutex_);
  return region_;
}

}  // namespace perfkit::storage
