#include "perfkit/storage/profile_store.h"

#include <algorithm>

#include "base/io/spool.h"
#include "base/status.h"
#include "base/threads/parallel.h"
#include "parsers/formats.h"
#include "perfkit/base/compression.h"
#include "storage/key.h"
#include "storage/profile_key.h"
#include "storage/refusal.h"

namespace perfkit {
namespace {

absl::StatusOr<std::vector<StoredProfile>> ListUnder(BlobStore& blobs, std::string_view prefix,
                                                     const Monitor& monitor) {
  ASSIGN_OR_RETURN(std::vector<BlobInfo> listed, blobs.List(prefix, monitor));
  std::vector<StoredProfile> profiles;
  for (BlobInfo& blob : listed) {
    if (std::optional<ProfileId> id = ParseProfileKey(blob.key)) {
      profiles.push_back({*std::move(id), std::move(blob.key), blob.size});
    }
  }
  std::ranges::sort(profiles, {}, &StoredProfile::id);
  return profiles;
}

// The id's own key, or that of the highest collection if it leaves that open.
absl::StatusOr<std::optional<std::string>> Resolve(BlobStore& blobs, const ProfileId& id,
                                                   const Monitor& monitor) {
  const auto* legacy = std::get_if<LegacyLayout>(&id.layout);
  if (legacy == nullptr || legacy->collection) return KeyOf(id);

  ASSIGN_OR_RETURN(const std::string folder, storage::FolderOf(id));
  auto profiles = ListUnder(blobs, folder, monitor);
  if (absl::IsFailedPrecondition(profiles.status())) {
    return Reworded(profiles.status(), Prose(profiles.status(), "; name the collection"));
  }
  RETURN_IF_ERROR(profiles.status());
  std::erase_if(*profiles,
                [&](const auto& one) { return storage::FolderOfKey(one.key) != folder; });
  if (profiles->empty()) return std::nullopt;
  return profiles->back().key;
}

// The object as it is stored, or null.
absl::StatusOr<SharedSource> Fetch(BlobStore& blobs, ProfileId id, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::optional<std::string> key, Resolve(blobs, id, options.monitor));
  if (!key) return nullptr;
  absl::StatusOr<SharedSource> object = blobs.Get(*key, options);
  const bool may_be_absent = object.ok()
                                 ? *object == nullptr
                                 : !blobs.is_local() && storage::MayHideAbsence(object.status());
  auto* current = std::get_if<TargetLayout>(&id.layout);
  if (!may_be_absent || current == nullptr || !current->frontend_threads) return object;

  current->frontend_threads.reset();
  absl::StatusOr<SharedSource> older = Fetch(blobs, std::move(id), options);
  // Unless the older key has it, the refusal stands: it must not pass for "not stored".
  const bool lacks_older =
      older.ok() ? *older == nullptr : absl::IsPermissionDenied(older.status());
  return !object.ok() && lacks_older ? object : older;
}

// The plain bytes of `input`, if they are a whole profile.
absl::StatusOr<SharedSource> Checked(SharedSource input, ReadOptions options) {
  options.recover = false;
  ASSIGN_OR_RETURN(const OpenedInput plain, OpenAndRecognise(std::move(input), options));
  ASSIGN_OR_RETURN(const Profile profile, plain.read_events(plain, options));
  if (!profile.diagnostics().empty()) return DataLoss(profile.diagnostics().front().message);
  return plain.source;
}

absl::StatusOr<SharedSource> Framed(const Source& plain, const ReadOptions& options) {
  Spool spool(plain.name(), options);
  ASSIGN_OR_RETURN(const auto compressor, Compressor::Create(Compression::kSnappy, spool));
  RETURN_IF_ERROR(Copy(plain, *compressor, options.monitor));
  RETURN_IF_ERROR(compressor->Finish());
  return spool.Finish();
}

// A reader's advice to recover is of no use to someone who is storing.
absl::Status AsRefusal(const absl::Status& status) {
  if (!absl::IsDataLoss(status)) return status;
  return Reworded(status, Prose(Unrecoverable(status), "; only a whole profile is stored"));
}

ReadOptions ForOneOfMany(const BatchOptions& options) {
  ReadOptions one = options.read;
  one.threads = 1;
  one.monitor = one.monitor.Silent();
  return one;
}

}  // namespace

absl::StatusOr<StoredProfile> ProfileStore::Put(const ProfileId& id, SharedSource profile,
                                                const ReadOptions& options) const {
  ASSIGN_OR_RETURN(std::string key, KeyOf(id));
  absl::StatusOr<SharedSource> bytes = Checked(std::move(profile), options);
  if (bytes.ok() && (options_.compress_local || !blobs_->is_local())) {
    bytes = Framed(**bytes, options);
  }
  RETURN_IF_ERROR(AsRefusal(bytes.status()));
  const PutOptions put{
      .public_read = options_.public_read, .tiered = true, .monitor = options.monitor};
  // The checksums of framed input are verified as it is copied, so this can find damage too.
  RETURN_IF_ERROR(AsRefusal(blobs_->Put(key, **bytes, put)));
  return StoredProfile{id, std::move(key), (*bytes)->size()};
}

absl::StatusOr<std::optional<Decompressed>> ProfileStore::GetRaw(const ProfileId& id,
                                                                 const ReadOptions& options) const {
  ASSIGN_OR_RETURN(SharedSource object, Fetch(*blobs_, id, options));
  if (object == nullptr) return std::nullopt;
  return Decompress(std::move(object), options);
}

absl::StatusOr<std::optional<Profile>> ProfileStore::Get(const ProfileId& id,
                                                         const ReadOptions& options) const {
  ASSIGN_OR_RETURN(SharedSource object, Fetch(*blobs_, id, options));
  if (object == nullptr) return std::nullopt;
  return Profile::Read(std::move(object), options);
}

absl::StatusOr<std::vector<StoredProfile>> ProfileStore::List(const ProfileFilter& filter,
                                                              const Monitor& monitor) const {
  std::string prefix(storage::kProfileRoot);
  if (!filter.artifact.empty()) {
    RETURN_IF_ERROR(storage::CheckName(filter.artifact, "artifact"));
    prefix += filter.artifact + "/";
  }
  if (!filter.benchmark.empty()) {
    RETURN_IF_ERROR(storage::CheckName(filter.benchmark, "benchmark"));
    if (!filter.artifact.empty()) prefix += filter.benchmark + "/";
  }
  ASSIGN_OR_RETURN(std::vector<StoredProfile> profiles, ListUnder(*blobs_, prefix, monitor));
  std::erase_if(profiles, [&](const StoredProfile& one) {
    return !filter.benchmark.empty() && one.id.benchmark != filter.benchmark;
  });
  return profiles;
}

absl::StatusOr<std::optional<std::string>> ProfileStore::Remove(const ProfileId& id,
                                                                const Monitor& monitor) const {
  ASSIGN_OR_RETURN(std::optional<std::string> key, Resolve(*blobs_, id, monitor));
  if (!key) return std::nullopt;
  ASSIGN_OR_RETURN(const bool exists, blobs_->Exists(*key, monitor));
  if (!exists) return std::nullopt;
  RETURN_IF_ERROR(blobs_->Remove(*key, monitor));
  return key;
}

absl::StatusOr<std::vector<absl::StatusOr<StoredProfile>>> ProfileStore::PutMany(
    std::span<const ProfileFile> files, const BatchOptions& options) const {
  const ReadOptions read = ForOneOfMany(options);
  const auto store = [&](const ProfileFile& file) -> absl::StatusOr<StoredProfile> {
    ASSIGN_OR_RETURN(SharedSource source, OpenFile(CompleteProfilePath(file.path), read));
    return Put(file.id, std::move(source), read);
  };
  std::vector<absl::StatusOr<StoredProfile>> results(files.size());
  const auto run = [&](size_t index, size_t /*worker*/) {
    results[index] = store(files[index]);
    return read.monitor.Check();
  };
  RETURN_IF_ERROR(
      RunInParallel({"storing", files.size(), options.threads, run}, options.read.monitor));
  return results;
}

absl::Status ProfileStore::GetMany(std::span<const ProfileId> ids, const Taker& take,
                                   const BatchOptions& options) const {
  const ReadOptions read = ForOneOfMany(options);
  std::vector<absl::StatusOr<std::optional<Profile>>> results(ids.size());
  const auto run = [&](size_t index, size_t /*worker*/) {
    results[index] = Get(ids[index], read);
    return read.monitor.Check();
  };
  const auto collect = [&](size_t index) {
    return take(index, std::exchange(results[index], std::nullopt));
  };
  return RunInParallel({"loading", ids.size(), options.threads, run, collect},
                       options.read.monitor);
}

}  // namespace perfkit
