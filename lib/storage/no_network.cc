#include "base/status.h"
#include "storage/remote.h"
#include "storage/url.h"

namespace perfkit::storage {
namespace {

absl::Status NotBuiltIn(std::string_view url) {
  return FailedPrecondition("this build of perfkit cannot open ", SchemeOf(url),
                            ":// URLs; build it with -Dnetwork=enabled");
}

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenRemoteStore(std::string_view url,
                                                           const StoreOptions& /*options*/) {
  return NotBuiltIn(url);
}

absl::StatusOr<SharedSource> OpenRemoteObject(std::string_view url, const StoreOptions& /*options*/,
                                              const ReadOptions& /*read_options*/) {
  return NotBuiltIn(url);
}

}  // namespace perfkit::storage
