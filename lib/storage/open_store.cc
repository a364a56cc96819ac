#include "perfkit/storage/open_store.h"

#include "base/status.h"
#include "storage/local_store.h"
#include "storage/remote.h"
#include "storage/url.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<bool> IsRemote(std::string_view location) {
  if (location.empty()) return InvalidArgument("the path or URL is empty");
  const std::string scheme = storage::SchemeOf(location);
  if (scheme.empty() || scheme == "file") return false;
  if (scheme == "s3" || scheme == "gs" || scheme == "http" || scheme == "https") return true;
  return InvalidArgument("perfkit cannot open ", scheme,
                         ":// URLs; give a path, or an s3, gs, http, https or file URL");
}

}  // namespace

bool IsUrl(std::string_view location) { return !storage::SchemeOf(location).empty(); }

absl::StatusOr<fs::path> LocalPath(std::string_view location) {
  const std::string scheme = storage::SchemeOf(location);
  if (scheme.empty()) return fs::path(location);
  if (scheme != "file") {
    return InvalidArgument(scheme, ":// URLs do not work here; give a path on this machine");
  }
  const std::string path = storage::PercentDecoded(storage::AfterScheme(location));
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) {
    return InvalidArgument("a file URL must hold an absolute path, as in file:///data/profiles");
  }
  return fs::path(path);
}

std::string WithoutSecrets(std::string_view location) {
  if (const auto web = storage::WebUrl::Parse(location); web.ok()) return web->Redacted();
  const std::string scheme = storage::SchemeOf(location);
  if (scheme.empty()) return std::string(location);
  // A secret may hold slashes, so a colon before the first one is enough to distrust it all.
  const std::string_view rest = storage::AfterScheme(location);
  const bool may_have_user = rest.find_first_of(":@") < rest.find('/');
  return Cat(scheme, "://", may_have_user || scheme.starts_with("http") ? "..." : rest);
}

absl::StatusOr<std::shared_ptr<BlobStore>> OpenBlobStore(std::string_view location,
                                                         const StoreOptions& options) {
  ASSIGN_OR_RETURN(const bool is_remote, IsRemote(location));
  if (is_remote) return storage::OpenRemoteStore(location, options);
  ASSIGN_OR_RETURN(const fs::path path, LocalPath(location));
  return storage::OpenLocalStore(path);
}

absl::StatusOr<SharedSource> OpenObject(std::string_view location, const StoreOptions& options,
                                        const ReadOptions& read_options) {
  ASSIGN_OR_RETURN(const bool is_remote, IsRemote(location));
  if (is_remote) return storage::OpenRemoteObject(location, options, read_options);
  ASSIGN_OR_RETURN(const fs::path path, LocalPath(location));
  return storage::OpenLocalObject(path, read_options);
}

}  // namespace perfkit
