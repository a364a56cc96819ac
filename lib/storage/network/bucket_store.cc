// The blob store for s3:// and gs://.

#include <string>
#include <utility>

#include "base/status.h"
#include "storage/key.h"
#include "storage/network/bucket_service.h"
#include "storage/network/download.h"
#include "storage/network/listing.h"
#include "storage/network/stores.h"
#include "storage/network/upload.h"

namespace perfkit::storage {
namespace {

class BucketStore final : public BlobStore {
 public:
  BucketStore(Bucket bucket, std::string root, const StoreOptions& options)
      : service_(std::move(bucket), options),
        root_(std::move(root)),
        part_bytes_(options.part_bytes) {}

  std::string Locate(std::string_view key) const override {
    return service_.Locate(Cat(root_, key));
  }

  absl::Status Put(std::string_view key, const Source& bytes, const PutOptions& options) override {
    ASSIGN_OR_RETURN(std::string full_key, FullKey(key));
    return Send(service_, {.key = std::move(full_key),
                           .bytes = &bytes,
                           .headers = service_.bucket().HeadersFor(options),
                           .part_bytes = part_bytes_,
                           .monitor = options.monitor});
  }

  absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) override {
    ASSIGN_OR_RETURN(const std::string full_key, FullKey(key));
    return Download(service_, full_key, options);
  }

  absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) override {
    ASSIGN_OR_RETURN(const std::string full_key, FullKey(key));
    ASSIGN_OR_RETURN(const auto headers, Probe(service_, full_key, monitor));
    return headers.has_value();
  }

  absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                             const Monitor& monitor) override {
    RETURN_IF_ERROR(CheckPrefix(prefix));
    return ListObjects(service_, root_, prefix, monitor);
  }

  absl::Status Remove(std::string_view key, const Monitor& monitor) override {
    ASSIGN_OR_RETURN(const std::string full_key, FullKey(key));
    ASSIGN_OR_RETURN(
        const Reply reply,
        service_.Send({.key = full_key, .request = {.method = "DELETE"}, .monitor = monitor}));
    // For a missing key S3 answers 204, and Google 404.
    const bool is_gone = reply.is_done() || (reply.status == 404 && service_.MeansAbsent(reply));
    return is_gone ? absl::OkStatus() : service_.ErrorIn(reply, full_key);
  }

 private:
  absl::StatusOr<std::string> FullKey(std::string_view key) const {
    RETURN_IF_ERROR(CheckKey(key));
    return Cat(root_, key);
  }

  BucketService service_;
  std::string root_;  // Empty, or ends in a slash.
  uint64_t part_bytes_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenBucketStore(std::string_view url,
                                                           const StoreOptions& options) {
  if (options.part_bytes < kSmallestPart || options.part_bytes > kLargestPart) {
    return InvalidArgument("the size of a part must be from 5 MiB to 5 GiB");
  }
  ASSIGN_OR_RETURN(Bucket bucket, Bucket::Parse(url, options));
  std::string root = bucket.path();
  while (root.ends_with('/')) root.pop_back();
  if (!root.empty()) root += '/';
  RETURN_IF_ERROR(CheckPrefix(root));
  return std::make_shared<BucketStore>(std::move(bucket), std::move(root), options);
}

absl::StatusOr<SharedSource> OpenBucketObject(std::string_view url, const StoreOptions& options,
                                              const ReadOptions& read_options) {
  ASSIGN_OR_RETURN(const Bucket bucket, Bucket::Parse(url, options));
  if (bucket.path().empty() || bucket.path().ends_with('/')) {
    return InvalidArgument(url, " names a bucket or a folder, not an object");
  }
  return BucketStore(bucket, "", options).Get(bucket.path(), read_options);
}

}  // namespace perfkit::storage
