// The read-only blob store for http:// and https://.

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "storage/key.h"
#include "storage/network/download.h"
#include "storage/network/listing.h"
#include "storage/network/service.h"
#include "storage/network/stores.h"

namespace perfkit::storage {
namespace {

// The objects under one URL. It never sends the keys in the options.
class WebService final : public Service {
 public:
  WebService(WebUrl base, const StoreOptions& options) : Service(options), base_(std::move(base)) {
    Conceal(PercentDecoded(base_.user.substr(base_.user.find(':') + 1)));
    for (const absl::string_view parameter : absl::StrSplit(base_.query, '&')) {
      const std::string_view value = ToStd(parameter.substr(parameter.find('=') + 1));
      Conceal(value);
      Conceal(PercentDecoded(value));
    }
  }

  const WebUrl& base() const { return base_; }

  std::string Locate(std::string_view key) const override { return UrlOf(key).Redacted(); }

 protected:
  // A password or a presigned URL can be wrong or stale, which must not pass for an absence.
  bool is_anonymous() const override {
    return base_.user.empty() && Lowercase(base_.query).find("signature=") == std::string::npos;
  }

  // libcurl sends a password to its own host only, and no Referer that would carry the query.
  absl::Status Address(const Call& call, Request& request) const override {
    request.url = UrlOf(call.key);
    if (!request.url.query.empty() && !call.query.empty()) request.url.query += '&';
    request.url.query += EncodeQuery(call.query);
    request.follows_redirects = true;
    return absl::OkStatus();
  }

 private:
  WebUrl UrlOf(std::string_view key) const {
    WebUrl url = base_;
    if (!key.empty()) url.path += Cat("/", EncodePath(key));
    return url;
  }

  WebUrl base_;
};

class WebStore final : public BlobStore {
 public:
  WebStore(WebUrl base, StoreOptions options)
      : service_(std::move(base), options), options_(std::move(options)) {}

  std::string Locate(std::string_view key) const override { return service_.Locate(key); }

  absl::Status Put(std::string_view /*key*/, const Source& /*bytes*/,
                   const PutOptions& /*options*/) override {
    return ReadOnly();
  }

  absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) override {
    RETURN_IF_ERROR(CheckKey(key));
    return Download(service_, std::string(key), options);
  }

  absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) override {
    RETURN_IF_ERROR(CheckKey(key));
    ASSIGN_OR_RETURN(const auto headers, Probe(service_, std::string(key), monitor));
    return headers.has_value();
  }

  // HTTP has no listing, but a public bucket may allow S3's. The URL does not say whether the
  // bucket is its first folder or its host, so both are asked.
  absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                             const Monitor& monitor) override {
    RETURN_IF_ERROR(CheckPrefix(prefix));
    const std::string& path = service_.base().path;
    auto blobs = ListBucketAt(std::min(path.find('/', 1), path.size()), prefix, monitor);
    if (IsRefusal(blobs.status()) && !path.empty()) blobs = ListBucketAt(0, prefix, monitor);
    if (!IsRefusal(blobs.status())) return blobs;
    return InFile(Locate(""), FailedPrecondition("this server does not list its objects"));
  }

  absl::Status Remove(std::string_view /*key*/, const Monitor& /*monitor*/) override {
    return ReadOnly();
  }

 private:
  static bool IsRefusal(const absl::Status& status) {
    return absl::IsPermissionDenied(status) || absl::IsNotFound(status) || absl::IsDataLoss(status);
  }

  // For a bucket that is the first `length` bytes of the path.
  absl::StatusOr<std::vector<BlobInfo>> ListBucketAt(size_t length, std::string_view prefix,
                                                     const Monitor& monitor) const {
    WebUrl url = service_.base();
    const std::string root = PercentDecoded(url.path.substr(length) + "/").substr(1);
    url.path.resize(length);
    WebService bucket(std::move(url), options_);
    return ListObjects(bucket, root, prefix, monitor);
  }

  absl::Status ReadOnly() const {
    return InFile(Locate(""),
                  FailedPrecondition("an HTTP store is read-only; write through s3:// or gs://"));
  }

  WebService service_;
  StoreOptions options_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenWebStore(std::string_view url,
                                                        const StoreOptions& options) {
  ASSIGN_OR_RETURN(WebUrl base, WebUrl::Parse(url));
  while (base.path.ends_with('/')) base.path.pop_back();
  return std::make_shared<WebStore>(std::move(base), options);
}

absl::StatusOr<SharedSource> OpenWebObject(std::string_view url, const StoreOptions& options,
                                           const ReadOptions& read_options) {
  ASSIGN_OR_RETURN(WebUrl object, WebUrl::Parse(url));
  WebService service(std::move(object), options);
  return Download(service, "", read_options);
}

}  // namespace perfkit::storage
