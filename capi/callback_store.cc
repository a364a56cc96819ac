// A store made of the caller's callbacks.
#include "bytes.h"
#include "store.h"

using namespace perfkit;
using namespace perfkit::capi;

struct perfkit_listing : Handle<std::vector<BlobInfo>> {
  using Handle::Handle;
};

namespace {

template <typename H>
using Owned = std::unique_ptr<H, decltype([](H* handle) { Free(handle); })>;

class CallbackStore final : public BlobStore {
 public:
  CallbackStore(std::string name, const perfkit_store_callbacks& callbacks,
                std::shared_ptr<void> context)
      : name_(std::move(name)), callbacks_(callbacks), context_(std::move(context)) {}

  std::string Locate(std::string_view key) const override {
    return key.empty() ? name_ : name_ + "/" + std::string(key);
  }

  absl::Status Put(std::string_view key, const Source& bytes, const PutOptions& options) override {
    const perfkit_source lent({.source = &bytes});
    return CallWithKey("put", callbacks_.put, key, options.monitor, &lent);
  }

  absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) override {
    perfkit_source* given = nullptr;
    const absl::Status status = CallWithKey("get", callbacks_.get, key, options.monitor, &given);
    const Owned<perfkit_source> owned(given);
    if (!status.ok()) return status;
    if (given == nullptr) return SharedSource();
    if (const Bytes* bytes = Peek(given)) return bytes->owner;
    return absl::InvalidArgumentError(Locate(key) + ": the callback `get` gave no source");
  }

  absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) override {
    if (callbacks_.exists == nullptr) {
      const absl::StatusOr<SharedSource> bytes = Get(key, {.monitor = monitor});
      if (!bytes.ok()) return bytes.status();
      return *bytes != nullptr;
    }
    int32_t exists = 0;
    const absl::Status status = CallWithKey("exists", callbacks_.exists, key, monitor, &exists);
    if (!status.ok()) return status;
    return exists != 0;
  }

  absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                             const Monitor& monitor) override {
    perfkit_listing listing(std::vector<BlobInfo>{});
    const absl::Status status = Call("list", callbacks_.list, prefix, monitor, &listing);
    if (!status.ok()) return status;
    std::ranges::sort(listing.value, {}, &BlobInfo::key);
    return std::move(listing.value);
  }

  absl::Status Remove(std::string_view key, const Monitor& monitor) override {
    return CallWithKey("remove", callbacks_.remove, key, monitor);
  }

 private:
  // So a callback that joins the key to a folder's path stays inside that folder.
  template <typename Callback, typename... Arguments>
  absl::Status CallWithKey(const std::string& name, Callback callback, std::string_view key,
                           const Monitor& monitor, Arguments... arguments) const {
    const absl::Status status = CheckKey(key);
    return status.ok() ? Call(name, callback, key, monitor, arguments...) : status;
  }

  template <typename Callback, typename... Arguments>
  absl::Status Call(const std::string& name, Callback callback, std::string_view key,
                    const Monitor& monitor, Arguments... arguments) const {
    if (callback == nullptr) {
      return absl::FailedPreconditionError(name_ + ": the store has no callback `" + name + "`");
    }
    if (absl::Status status = monitor.Check(); !status.ok()) return status;
    perfkit_error* error = nullptr;
    const perfkit_status status =
        callback(context_.get(), std::string(key).c_str(), arguments..., &error);
    const Owned<perfkit_error> owned(error);
    if (status == PERFKIT_OK) return absl::OkStatus();
    const Failure* failure = Peek(error);
    return ToStatus(
        status, Locate(key) + ": " +
                    (failure != nullptr ? failure->message : "the callback `" + name + "` failed"));
  }

  std::string name_;
  perfkit_store_callbacks callbacks_;
  std::shared_ptr<void> context_;
};

}  // namespace

perfkit_status perfkit_store_from_callbacks(const char* name,
                                            const perfkit_store_callbacks* callbacks,
                                            perfkit_store** store, perfkit_error** error) {
  if (store != nullptr) *store = nullptr;
  return Guard(error, [&] {
    CheckStructSize(NotNull(NAMED(callbacks))->size, sizeof *callbacks, "callbacks");
    const std::shared_ptr<void> context = OwnContext(callbacks->context, callbacks->destroy);
    RefuseUnknownFields(callbacks, callbacks->size, sizeof *callbacks, "callbacks");
    NotNull(NAMED(store));
    const auto blobs = std::make_shared<CallbackStore>(NotNull(NAMED(name)), *callbacks, context);
    *store = new perfkit_store({.profiles = ProfileStore(blobs)});
  });
}

perfkit_status perfkit_listing_add(perfkit_listing* listing, const char* key, uint64_t size,
                                   perfkit_error** error) {
  return Guard(error,
               [&] { Use(NAMED(listing)).push_back({.key = NotNull(NAMED(key)), .size = size}); });
}
