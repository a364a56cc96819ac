// Where a bucket is, and how its service likes to be asked. Nothing here touches the network.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/blob_store.h"
#include "perfkit/storage/open_store.h"
#include "storage/network/http.h"
#include "storage/url.h"

namespace perfkit::storage {

class Bucket {
 public:
  // From an s3:// or gs:// URL, whose path is taken as it is: without percent escapes.
  static absl::StatusOr<Bucket> Parse(std::string_view url, const StoreOptions& options);

  // What followed the bucket's name in the URL, without the slash between.
  const std::string& path() const { return path_; }
  bool is_google() const { return scheme_ == "gs"; }
  // Until the server names another.
  const std::string& region() const { return region_; }

  // Such as "s3://bucket/key".
  std::string Locate(std::string_view key) const;
  // Of the bucket itself for an empty key.
  WebUrl UrlOf(std::string_view key, std::string_view region) const;
  // The storage class and the ACL of a new object.
  Headers HeadersFor(const PutOptions& options) const;

 private:
  Bucket() = default;

  bool is_on_aws() const;

  std::string scheme_;
  std::string name_;
  std::string path_;
  std::string region_;
  std::optional<WebUrl> endpoint_;  // Nothing for AWS, whose host depends on the region.
  bool path_style_ = true;
  std::optional<std::string> storage_class_;
};

// A region becomes part of a host's name, so one from a server must pass this too.
bool IsRegion(std::string_view text);

}  // namespace perfkit::storage
