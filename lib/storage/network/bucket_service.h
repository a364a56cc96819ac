// A bucket that speaks S3's protocol, with or without credentials.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "storage/network/bucket.h"
#include "storage/network/service.h"

namespace perfkit::storage {

class BucketService final : public Service {
 public:
  BucketService(Bucket bucket, const StoreOptions& options);

  const Bucket& bucket() const { return bucket_; }

  std::string Locate(std::string_view key) const override { return bucket_.Locate(key); }

 protected:
  bool is_anonymous() const override { return !credentials_ && bearer_token_.empty(); }
  absl::Status Address(const Call& call, Request& request) const override;
  bool Relocate(const Reply& reply) override;

 private:
  std::string CurrentRegion() const;

  Bucket bucket_;
  std::optional<Credentials> credentials_;
  std::string bearer_token_;
  mutable std::mutex mutex_;
  std::string region_;
};

}  // namespace perfkit::storage
