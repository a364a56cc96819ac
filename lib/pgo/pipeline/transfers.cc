#include "pgo/pipeline/transfers.h"

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "perfkit/storage/open_store.h"
#include "pgo/archive/archive.h"
#include "storage/url.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

absl::Status Save(const Source& source, const fs::path& path, const Monitor& monitor) {
  RETURN_IF_ERROR(CreateFolders(path.parent_path()));
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path));
  RETURN_IF_ERROR(Copy(source, *file, monitor.Silent()));
  return file->Commit();
}

absl::Status Download(const Context& context, const InputToFetch& input) {
  const ReadOptions& read = context.options.read;
  ASSIGN_OR_RETURN(const auto store, OpenStore(context, input.store));
  ASSIGN_OR_RETURN(SharedSource object, store->Get(input.key, read));
  if (object == nullptr)
    return InFile(store->Locate(input.key), NotFound("there is no such object"));
  if (!input.unpack) return Save(*object, input.path, read.monitor);

  // Unpack under another name first, since a folder at `input.path` counts as fetched.
  const fs::path partial = Cat(input.path, ".partial");
  RETURN_IF_ERROR(RemoveAll(partial));
  RETURN_IF_ERROR(CreateFolders(partial));
  absl::Status status = UnpackArchive(std::move(object), partial, read);
  if (status.ok()) status = Rename(partial, input.path, "cannot create");
  status.Update(RemoveAll(partial));
  return status;
}

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenStore(const Context& context,
                                                     std::string_view location) {
  return context.options.open_store ? context.options.open_store(location)
                                    : OpenBlobStore(location);
}

absl::Status FetchInput(Context& context, const std::string& name, const InputToFetch& input) {
  Session& session = context.session;
  if (!session.is_dry() && Exists(input.path)) return absl::OkStatus();
  return session.Step(Cat("fetch ", name), [&] {
    return session.Do(Cat(input.unpack ? "unpack " : "download ", WithoutSecrets(input.store), "/",
                          input.key, " to ", input.path),
                      [&] { return Download(context, input); });
  });
}

absl::Status SaveUnpacked(const Context& context, std::string_view location, const fs::path& to) {
  const ReadOptions& read = context.options.read;
  const size_t query =
      IsUrl(location) ? std::min(location.find('?'), location.size()) : location.size();
  const size_t name = location.rfind('/', query) + 1;
  const std::string_view key = location.substr(name, query - name);
  ASSIGN_OR_RETURN(const auto store,
                   OpenStore(context, Cat(location.substr(0, name), location.substr(query))));
  ASSIGN_OR_RETURN(
      SharedSource object,
      store->Get(location.starts_with("http") ? storage::PercentDecoded(key) : std::string(key),
                 read));
  if (object == nullptr) return InFile(store->Locate(key), NotFound("there is no such object"));
  ASSIGN_OR_RETURN(const Decompressed plain, Decompress(std::move(object), read));
  return Save(*plain.source, to, read.monitor);
}

absl::Status ReplaceFile(const fs::path& from, const fs::path& to, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const SharedSource source, OpenFile(from));
  RETURN_IF_ERROR(Save(*source, to, monitor));
  return CopyPermissions(from, to);
}

absl::Status CopyFile(Context& context, const fs::path& from, const fs::path& to) {
  return context.session.Do(Cat("copy ", from, " to ", to),
                            [&] { return ReplaceFile(from, to, context.options.read.monitor); });
}

}  // namespace perfkit::pgo
