// Opening a store, and its objects by key.
#include "store.h"

#include "bytes.h"
#include "perfkit/storage/result.h"
#include "result.h"

namespace perfkit::capi {

StoreOptions StoreOptionsFor(std::string_view location, const Settings& settings) {
  const Credentials given{
      .access_key_id = settings.Get<std::string>(PERFKIT_OPTION_ACCESS_KEY_ID),
      .secret_access_key = settings.Get<std::string>(PERFKIT_OPTION_SECRET_ACCESS_KEY),
      .session_token = settings.Get<std::string>(PERFKIT_OPTION_SESSION_TOKEN)};
  if (given.access_key_id.empty() != given.secret_access_key.empty()) {
    WrongCall("set ", Mention(PERFKIT_OPTION_ACCESS_KEY_ID), " and ",
              Mention(PERFKIT_OPTION_SECRET_ACCESS_KEY), " together");
  }
  const auto token = settings.Get<std::string>(PERFKIT_OPTION_BEARER_TOKEN);
  const bool has_own = !given.access_key_id.empty() || !token.empty();
  const bool is_anonymous = settings.Get<bool>(PERFKIT_OPTION_ANONYMOUS);
  if (has_own && is_anonymous)
    WrongCall(Mention(PERFKIT_OPTION_ANONYMOUS), " cannot go with keys or a token");

  StoreOptions store;
  if (settings.Get<bool>(PERFKIT_OPTION_STORE_FROM_ENVIRONMENT)) {
    const CredentialSearch search{.enabled = !has_own && !is_anonymous,
                                  .monitor = settings.monitor()};
    store = Must(StoreOptionsFromEnvironment(
        location, settings.Get<std::string>(PERFKIT_OPTION_ENDPOINT), search));
  }
  if (!given.access_key_id.empty()) store.credentials = given;
  if (!token.empty()) store.bearer_token = token;
  settings.Read(PERFKIT_OPTION_ENDPOINT, store.endpoint);
  settings.Read(PERFKIT_OPTION_REGION, store.region);
  settings.Read(PERFKIT_OPTION_PATH_STYLE, store.path_style);
  settings.Read(PERFKIT_OPTION_STORAGE_CLASS, store.storage_class);
  settings.Read(PERFKIT_OPTION_PART_BYTES, store.part_bytes);
  settings.Read(PERFKIT_OPTION_CA_BUNDLE, store.ca_bundle);
  settings.Read(PERFKIT_OPTION_PROXY, store.proxy);
  settings.Read(PERFKIT_OPTION_NO_PROXY, store.no_proxy);
  settings.Read(PERFKIT_OPTION_NETWORK_TIMEOUT_MS, store.timeout);
  settings.Read(PERFKIT_OPTION_ATTEMPTS, store.attempts);
  settings.Read(PERFKIT_OPTION_RETRY_DELAY_MS, store.retry_delay);
  return store;
}

void MustReach(std::string_view location, const absl::Status& status) {
  if (perfkit_has_feature("network") == 0 && IsUrl(location) && !location.starts_with("file:") &&
      absl::IsFailedPrecondition(status)) {
    Fail({.status = PERFKIT_NOT_BUILT_IN, .message = std::string(status.message())});
  }
  Must(status);
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

namespace {

BlobStore& BlobsOf(const perfkit_store* store) { return Use(NAMED(store)).profiles.blobs(); }

}  // namespace

perfkit_status perfkit_store_open(const char* location, const perfkit_options* options,
                                  perfkit_store** store, perfkit_error** error) {
  return Make(NAMED(store), error, [&] {
    const Settings settings(options);
    NotNull(NAMED(location));
    auto blobs = OpenBlobStore(location, StoreOptionsFor(location, settings));
    MustReach(location, blobs.status());
    const ProfileStoreOptions layout{
        .compress_local = settings.Get<bool>(PERFKIT_OPTION_COMPRESS_LOCAL),
        .public_read = settings.Get<bool>(PERFKIT_OPTION_PUBLIC_READ)};
    return Store{.profiles = ProfileStore(*std::move(blobs), layout),
                 .public_read = layout.public_read};
  });
}

void perfkit_store_free(perfkit_store* store) { Free(store); }

perfkit_status perfkit_store_put_object(const perfkit_store* store, const char* key,
                                        const perfkit_source* bytes, const perfkit_options* options,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    const PutOptions put{.public_read = Use(NAMED(store)).public_read,
                         .monitor = Settings(options).monitor()};
    Must(BlobsOf(store).Put(NotNull(NAMED(key)), *Use(NAMED(bytes)).source, put));
  });
}

perfkit_status perfkit_store_get_object(const perfkit_store* store, const char* key,
                                        const perfkit_options* options, perfkit_source** bytes,
                                        perfkit_error** error) {
  return Make(NAMED(bytes), error, [&] {
    return ToBytes(Must(BlobsOf(store).Get(NotNull(NAMED(key)), Settings(options).ForReading())));
  });
}

perfkit_status perfkit_store_has_object(const perfkit_store* store, const char* key,
                                        const perfkit_options* options, int32_t* exists,
                                        perfkit_error** error) {
  return Give(NAMED(exists), error, [&] {
    return Must(BlobsOf(store).Exists(NotNull(NAMED(key)), Settings(options).monitor())) ? 1 : 0;
  });
}

perfkit_status perfkit_store_remove_object(const perfkit_store* store, const char* key,
                                           const perfkit_options* options, perfkit_error** error) {
  return Guard(error, [&] {
    Must(BlobsOf(store).Remove(NotNull(NAMED(key)), Settings(options).monitor()));
  });
}

perfkit_status perfkit_store_list_objects(const perfkit_store* store, const char* prefix,
                                          const perfkit_options* options, perfkit_table** table,
                                          perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    auto objects = Must(BlobsOf(store).List(NotNull(NAMED(prefix)), Settings(options).monitor()));
    return PickTable(ToResult(std::move(objects)), "rows");
  });
}
