#include "storage/network/bucket_service.h"

#include <chrono>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "storage/network/digest.h"
#include "storage/network/signature.h"

namespace perfkit::storage {

BucketService::BucketService(Bucket bucket, const StoreOptions& options)
    : Service(options),
      bucket_(std::move(bucket)),
      credentials_(options.credentials),
      region_(bucket_.region()) {
  if (credentials_) {
    Conceal(credentials_->secret_access_key);
    Conceal(credentials_->session_token);
  }
}

// Without the right to list, S3 answers 403 for a missing key. But to a signed request it gives the
// same answer for a wrong key or clock, which must not pass for an empty store.
bool BucketService::MeansAbsent(const Reply& reply) const {
  return reply.status == 404 ? reply.code != "NoSuchBucket" : reply.status == 403 && is_anonymous();
}

absl::Status BucketService::Address(const Call& call, Request& request) const {
  const std::string region = CurrentRegion();
  request.url = bucket_.UrlOf(call.key, region);
  request.url.query = EncodeQuery(call.query);
  // S3 checks a body against the hash in its signature. Google is known to check only this one.
  if (request.body.source != nullptr && (bucket_.is_google() || is_anonymous())) {
    ASSIGN_OR_RETURN(const std::string md5, Digest(Hash::kMd5, request.body, call.monitor));
    request.headers["content-md5"] = absl::Base64Escape(md5);
  }
  if (is_anonymous()) return absl::OkStatus();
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
