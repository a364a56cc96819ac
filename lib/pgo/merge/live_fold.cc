#include "pgo/merge/live_fold.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "base/descriptor.h"
#include "base/files.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

bool HasEnded(int process_id) { return kill(process_id, 0) != 0 && errno == ESRCH; }

}  // namespace

std::optional<int> ProcessIdInName(std::string_view path) {
  const std::string stem = fs::path(path).stem();
  const auto id = ParseNumber<int>(std::string_view(stem).substr(stem.find_last_of("._-") + 1));
  // A lone %m ends in "_0".
  return id > 0 ? id : std::nullopt;
}

LiveFold::LiveFold(const ProfileKind& kind, fs::path folder, fs::path output, uint64_t above_bytes,
                   ReadOptions options)
    : kind_(&kind),
      folder_(std::move(folder)),
      output_(std::move(output)),
      above_bytes_(above_bytes),
      options_(std::move(options)) {
  options_.monitor = options_.monitor.Silent();
}

std::optional<LiveFold::Stamp> LiveFold::StampIfIdle(const std::string& path) {
  const absl::StatusOr<Descriptor> file = Descriptor::Open(path, O_RDONLY);
  struct stat facts{};
  struct flock lock{.l_type = F_RDLCK, .l_whence = SEEK_SET};
  if (!file.ok() || fstat(file->get(), &facts) != 0) return std::nullopt;
  if (fcntl(file->get(), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK) return std::nullopt;
  return Stamp{.size = static_cast<uint64_t>(facts.st_size),
               .modified = facts.st_mtim.tv_sec * 1'000'000'000 + facts.st_mtim.tv_nsec};
}

absl::StatusOr<LiveFold::Files> LiveFold::FinishedFiles() const {
  Files files;
  if (!IsFolder(folder_)) return files;
  ASSIGN_OR_RETURN(std::vector<std::string> paths, ListProfileFiles(folder_));
  for (std::string& path : paths) {
    if (std::error_code absent;
        fs::is_symlink(path, absent) || fs::equivalent(path, output_, absent))
      continue;
    if (!IsFoldedFile(path)) {
      const std::optional<int> process_id = ProcessIdInName(path);
      if (!process_id || !HasEnded(*process_id)) continue;
    }
    const std::optional<Stamp> stamp = StampIfIdle(path);
    const auto refused = refused_.find(path);
    if (stamp && (refused == refused_.end() || refused->second != stamp)) {
      files.emplace(std::move(path), *stamp);
    }
  }
  return files;
}

absl::Status LiveFold::Sweep() {
  ASSIGN_OR_RETURN(const Files files, FinishedFiles());
  uint64_t fresh_bytes = 0;
  for (const auto& [path, stamp] : files) fresh_bytes += IsFoldedFile(path) ? 0 : stamp.size;
  return files.size() > 1 && fresh_bytes > above_bytes_ ? Replace(files) : absl::OkStatus();
}

fs::path LiveFold::NewBatch() {
  while (true) {
    fs::path batch = folder_ / Cat(kBatchPrefix, ++batch_number_);
    if (!Exists(batch) && !Exists(Cat(batch, kFoldedSuffix))) return batch;
  }
}

absl::Status LiveFold::Replace(const Files& files) {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : files) paths.push_back(path);
  InputSet inputs(std::move(paths), {}, options_);
  const fs::path batch = NewBatch();
  const std::string sum_path = Cat(batch, kFoldedSuffix);
  ASSIGN_OR_RETURN(const auto sum, AtomicFile::Create(sum_path, Durability::kPowerLoss));
  RETURN_IF_ERROR(kind_->fold(inputs, *sum));
  for (const auto& [id, reason] : inputs.rejected()) {
    refused_[inputs[id].name] = files.at(inputs[id].name);
  }
  const size_t count = inputs.size() - inputs.rejected().size();
  if (count < 2) return absl::OkStatus();

  RETURN_IF_ERROR(CreateFolders(batch));
  uint64_t bytes = 0;
  for (size_t id = 0; id < inputs.size(); ++id) {
    if (inputs.is_rejected(id)) continue;
    const std::string& path = inputs[id].name;
    // An earlier sum keeps the look of one, and loses the folder that it would no longer hide.
    const std::string name = fs::path(path).filename();
    const std::string moved =
        batch / (IsFoldedFile(path) ? Cat(kBatchPrefix, id, kFoldedSuffix) : Cat(id, "-", name));
    if (IsFoldedFile(path)) RETURN_IF_ERROR(RemoveAll(fs::path(path).replace_extension()));
    if (std::rename(path.c_str(), moved.c_str()) != 0) {
      return InFile(path, SystemError(errno, "cannot move"));
    }
    RemoveEmptyBatchOf(path);
    // A forked child writes to its parent's file. If one just did, the next sweep starts over.
    if (StampIfIdle(moved) != files.at(path)) return absl::OkStatus();
    bytes += inputs[id].size;
  }
  RETURN_IF_ERROR(SyncToDisk(batch));
  RETURN_IF_ERROR(sum->Commit());
  saved_files_ += count - 1;
  saved_bytes_ += static_cast<int64_t>(bytes - StampIfIdle(sum_path).value_or(Stamp()).size);
  return RemoveAll(batch);
}

void LiveFold::Amend(MergeResult& result) const {
  result.file_count += saved_files_;
  result.folded_count += saved_files_;
  result.deleted_count += saved_files_;
  result.raw_bytes += static_cast<uint64_t>(saved_bytes_);
}

}  // namespace perfkit::pgo
