#include "stores.h"

#include <cstdlib>

#include "base/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/storage/open_store.h"
#include "storage/key.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

const char* BucketUrl() { return std::getenv("PERFKIT_TEST_BUCKET"); }

absl::Status Admit(std::string_view key, const Monitor& monitor) {
  RETURN_IF_ERROR(CheckKey(key));
  return monitor.Check();
}

}  // namespace

std::string MemoryStore::Locate(std::string_view key) const { return Cat("memory:", key); }

absl::Status MemoryStore::Put(std::string_view key, const Source& bytes,
                              const PutOptions& options) {
  RETURN_IF_ERROR(Admit(key, options.monitor));
  StringSink copy;
  RETURN_IF_ERROR(Copy(bytes, copy, options.monitor));
  const std::scoped_lock lock(mutex_);
  objects_[std::string(key)] = OwnBytes(copy.Take(), Locate(key));
  return absl::OkStatus();
}

absl::StatusOr<SharedSource> MemoryStore::Get(std::string_view key, const ReadOptions& options) {
  RETURN_IF_ERROR(Admit(key, options.monitor));
  if (on_get) RETURN_IF_ERROR(on_get(options.monitor));
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(key);
  return found == objects_.end() ? nullptr : found->second;
}

absl::StatusOr<bool> MemoryStore::Exists(std::string_view key, const Monitor& monitor) {
  RETURN_IF_ERROR(Admit(key, monitor));
  const std::scoped_lock lock(mutex_);
  return objects_.contains(key);
}

absl::StatusOr<std::vector<BlobInfo>> MemoryStore::List(std::string_view prefix,
                                                        const Monitor& monitor) {
  RETURN_IF_ERROR(storage::CheckPrefix(prefix));
  RETURN_IF_ERROR(monitor.Check());
  const std::scoped_lock lock(mutex_);
  std::vector<BlobInfo> blobs;
  for (const auto& [key, object] : objects_) {
    if (key.starts_with(prefix)) blobs.push_back({key, object->size()});
  }
  return blobs;
}

absl::Status MemoryStore::Remove(std::string_view key, const Monitor& monitor) {
  RETURN_IF_ERROR(Admit(key, monitor));
  const std::scoped_lock lock(mutex_);
  objects_.erase(std::string(key));
  return absl::OkStatus();
}

std::vector<std::string> StoreKinds() {
  if (BucketUrl() == nullptr) return {"local", "memory"};
  return {"local", "memory", "s3", "gs", "http"};
}

void EveryStore::SetUp() {
  const std::string& kind = GetParam();
  if (kind == "memory") {
    reader = writer = std::make_shared<MemoryStore>();
  } else if (kind == "local") {
    reader = writer = Ok(OpenBlobStore((scratch.path() / "a store").native()));
  } else {
    const std::string url = BucketUrl();
    const size_t slash = url.rfind('/');
    const std::string prefix = Cat("/a store/", scratch.path().filename().native().substr(1));
    const StoreOptions options{.endpoint = url.substr(0, slash),
                               .credentials = Credentials{"testaccess", "testsecret123"},
                               .part_bytes = uint64_t{5} << 20};
    writer =
        Ok(OpenBlobStore(Cat(kind == "gs" ? "gs:/" : "s3:/", url.substr(slash), prefix), options));
    reader = kind == "http" ? Ok(OpenBlobStore(url + prefix)) : writer;
  }
}

INSTANTIATE_TEST_SUITE_P(Storage, EveryStore, testing::ValuesIn(StoreKinds()),
                         [](const auto& test) { return test.param; });

}  // namespace perfkit::test
