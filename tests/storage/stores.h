// One of each kind of blob store, for the suites that every store must pass.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "perfkit/storage/blob_store.h"
#include "support/environment.h"

namespace perfkit::test {

// A store as an embedder would write it.
class MemoryStore final : public BlobStore {
 public:
  std::string Locate(std::string_view key) const override;
  absl::Status Put(std::string_view key, const Source& bytes, const PutOptions& options) override;
  absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) override;
  absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) override;
  absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                             const Monitor& monitor) override;
  absl::Status Remove(std::string_view key, const Monitor& monitor) override;

  // Runs at the start of each Get, which fails if it does.
  std::function<absl::Status(const Monitor&)> on_get;

 private:
  std::mutex mutex_;
  std::map<std::string, SharedSource, std::less<>> objects_;
};

// "local" and "memory". Also "s3", "gs" and "http" when tests/e2e/test_store_minio.py, which starts
// the server, has set PERFKIT_TEST_BUCKET to the http URL of a public bucket.
std::vector<std::string> StoreKinds();

class EveryStore : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;

  TemporaryFolder scratch = Scratch();
  // Two views of one new, empty store. They differ for HTTP, which is written through S3.
  std::shared_ptr<BlobStore> writer;
  std::shared_ptr<BlobStore> reader;
};

}  // namespace perfkit::test
