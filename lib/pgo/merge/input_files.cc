#include "pgo/merge/input_files.h"

#include <unistd.h>

#include <cerrno>

#include "absl/container/flat_hash_set.h"
#include "base/files.h"
#include "base/status.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

std::string_view NameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Empty unless `file` lies in a batch's folder.
std::string BatchOf(const std::string& file) {
  const size_t slash = file.rfind('/');
  if (slash == std::string::npos) return "";
  std::string folder = file.substr(0, slash);
  return NameOf(folder).starts_with(kBatchPrefix) ? folder : "";
}

// Gathers files under the names that the user gave, and tells them apart by their real folders.
class Gatherer {
 public:
  explicit Gatherer(fs::path real_output) : real_output_(std::move(real_output)) {}

  void AddFile(const fs::path& file) {
    // The link to a pipe, as from the shell's <(...), leads nowhere.
    if (seen_.insert(AbsolutePath(file).value_or(file).native()).second) files_.push_back(file);
  }

  absl::Status AddFolder(const fs::path& folder) {
    ASSIGN_OR_RETURN(std::vector<std::string> files, ListProfileFiles(folder));
    return AddListed(folder, std::move(files));
  }

  absl::Status AddPrefix(const fs::path& prefix) {
    const fs::path folder = prefix.has_parent_path() ? prefix.parent_path() : ".";
    std::vector<std::string> files;
    if (IsFolder(folder)) {
      ASSIGN_OR_RETURN(const std::vector<fs::path> all, ListFiles(folder, Depth::kTopLevel));
      const std::string start = prefix.filename();
      for (const fs::path& file : all) {
        if (NameOf(file.native()).starts_with(start)) files.push_back(file);
      }
    }
    if (files.empty()) {
      return InFile(prefix.native(),
                    NotFound("there is no such file or folder, and no file's path starts so"));
    }
    return AddListed(folder, std::move(files));
  }

  std::vector<std::string> Take() { return std::move(files_); }

 private:
  absl::Status AddListed(const fs::path& folder, std::vector<std::string> files) {
    ASSIGN_OR_RETURN(const fs::path real_folder, AbsolutePath(folder));
    const std::string real_start = real_folder / "";
    const size_t typed_size = (folder / "").native().size();
    for (std::string& file : files) {
      std::string real = real_start + file.substr(typed_size);
      if (std::error_code gone; fs::is_symlink(file, gone))
        real = AbsolutePath(file).value_or(real);
      if (real != real_output_.native() && seen_.insert(std::move(real)).second) {
        files_.push_back(std::move(file));
      }
    }
    return absl::OkStatus();
  }

  fs::path real_output_;
  absl::flat_hash_set<std::string> seen_;
  std::vector<std::string> files_;
};

}  // namespace

absl::StatusOr<std::vector<std::string>> ListProfileFiles(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> all, ListFiles(folder, Depth::kRecursive));
  std::vector<std::string> files;
  for (const fs::path& file : all) {
    const std::string batch = BatchOf(file);
    if (batch.empty() || !Exists(Cat(batch, kFoldedSuffix))) files.push_back(file);
  }
  return files;
}

absl::StatusOr<std::vector<std::string>> ListInputFiles(const MergeInputs& inputs,
                                                        const fs::path& output) {
  Gatherer gatherer(output.empty() ? output : AbsolutePath(output).value_or(output));
  for (const fs::path& path : inputs.paths) {
    if (path.empty()) return InvalidArgument("an input's name is empty");
    if (IsFolder(path)) {
      RETURN_IF_ERROR(gatherer.AddFolder(path));
    } else if (Exists(path)) {
      gatherer.AddFile(path);
    } else {
      RETURN_IF_ERROR(gatherer.AddPrefix(path));
    }
  }
  for (const fs::path& prefix : inputs.prefixes) {
    if (prefix.empty()) return InvalidArgument("a prefix is empty");
    RETURN_IF_ERROR(gatherer.AddPrefix(prefix));
  }
  return gatherer.Take();
}

bool IsFoldedFile(std::string_view path) {
  return NameOf(path).starts_with(kBatchPrefix) && path.ends_with(kFoldedSuffix);
}

absl::Status RemoveProfileFile(const std::string& path) {
  if (IsFoldedFile(path)) {
    RETURN_IF_ERROR(RemoveAll(path.substr(0, path.size() - kFoldedSuffix.size())));
  }
  if (unlink(path.c_str()) != 0 && errno != ENOENT) {
    return InFile(path, SystemError(errno, "cannot delete"));
  }
  RemoveEmptyBatchOf(path);
  return absl::OkStatus();
}

void RemoveEmptyBatchOf(const std::string& path) {
  if (const std::string batch = BatchOf(path); !batch.empty()) rmdir(batch.c_str());
}

}  // namespace perfkit::pgo
