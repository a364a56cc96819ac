#include "storage/network/bucket.h"

#include <algorithm>

#include "base/status.h"

namespace perfkit::storage {
namespace {

// Dots would break the match with AWS's certificate, and older buckets have capitals.
bool FitsInHost(std::string_view name) { return IsRegion(name) && Lowercase(name) == name; }

absl::StatusOr<std::optional<WebUrl>> ParseEndpoint(std::string_view text, bool is_google) {
  if (text.empty() && is_google) return WebUrl{.scheme = "https", .host = "storage.googleapis.com"};
  if (text.empty()) return std::nullopt;
  absl::StatusOr<WebUrl> url = WebUrl::Parse(text);
  if (!url.ok()) return InvalidArgument("the endpoint is wrong: ", url.status().message());
  if (!url->user.empty() || !url->query.empty()) {
    return InvalidArgument("the endpoint must have neither a user nor a query");
  }
  url->path = EncodePath(PercentDecoded(url->path));
  while (url->path.ends_with('/')) url->path.pop_back();
  return *url;
}

WebUrl AwsEndpoint(std::string_view region) {
  std::string_view domain = "com";
  if (region.starts_with("cn-")) domain = "com.cn";
  if (region.starts_with("eusc-")) domain = "eu";
  return {.scheme = "https", .host = Cat("s3.", region, ".amazonaws.", domain)};
}

}  // namespace

bool IsRegion(std::string_view text) {
  return !text.empty() && text.size() < 64 && ConsistsOf(text, "-");
}

absl::StatusOr<Bucket> Bucket::Parse(std::string_view url, const StoreOptions& options) {
  Bucket bucket;
  bucket.scheme_ = SchemeOf(url);
  url = AfterScheme(url);
  bucket.name_ = url.substr(0, url.find('/'));
  bucket.path_ = url.substr(std::min(bucket.name_.size() + 1, url.size()));
  if (bucket.name_.empty() || bucket.name_.starts_with('.') || !ConsistsOf(bucket.name_, "-._")) {
    // Not quoted, since people try "s3://KEY:SECRET@bucket".
    return InvalidArgument("the URL must be ", bucket.scheme_,
                           "://BUCKET/PATH, with only letters, digits, '-', '.' and '_' in BUCKET");
  }

  bucket.region_ = options.region;
  if (bucket.region_.empty()) bucket.region_ = bucket.is_google() ? "auto" : "us-east-1";
  if (!IsRegion(bucket.region_)) {
    return InvalidArgument("'", bucket.region_, "' is not a region, such as us-west-1");
  }
  if (!ConsistsOf(options.storage_class.value_or(""), "-_")) {
    return InvalidArgument("the storage class must be one word, such as STANDARD");
  }
  bucket.storage_class_ = options.storage_class;
  ASSIGN_OR_RETURN(bucket.endpoint_, ParseEndpoint(options.endpoint, bucket.is_google()));
  bucket.path_style_ = options.path_style.value_or(bucket.endpoint_ || !FitsInHost(bucket.name_));
  return bucket;
}

std::string Bucket::Locate(std::string_view key) const {
  return Cat(scheme_, "://", name_, key.empty() ? "" : "/", key);
}

WebUrl Bucket::UrlOf(std::string_view key, std::string_view region) const {
  WebUrl url = endpoint_.value_or(AwsEndpoint(region));
  if (path_style_) {
    url.path += Cat("/", name_);
  } else {
    url.host = Cat(name_, ".", url.host);
  }
  if (!key.empty() || !path_style_) url.path += Cat("/", EncodePath(key));
  return url;
}

Headers Bucket::HeadersFor(const PutOptions& options) const {
  Headers headers;
  const std::string storage_class =
      storage_class_.value_or(options.tiered && is_on_aws() ? "INTELLIGENT_TIERING" : "");
  if (!storage_class.empty()) headers["x-amz-storage-class"] = storage_class;
  if (options.public_read) headers["x-amz-acl"] = "public-read";
  return headers;
}

bool Bucket::is_on_aws() const {
  if (!endpoint_) return true;
  // Other names under amazonaws.com are rented machines, which may run any server.
  const std::string& host = endpoint_->host;
  return host.starts_with("s3.") && host.ends_with(".amazonaws.com");
}

}  // namespace perfkit::storage
