#include "pgo/merge/input_files.h"

#include <unistd.h>

#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/io/driver_files.h"
#include "base/io/file_use.h"
#include "base/io/files.h"
#include "base/io/output_path.h"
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

// What ListFiles passes over: the further links to a file, and the hidden folders.
struct Unlisted {
  std::set<std::string> links;
  std::vector<fs::path> claims;
  std::set<fs::path> visited;

  // Ignores a folder that cannot be read, since ListFiles reports it.
  absl::Status Search(const fs::path& folder, Depth depth) {
    if (depth == Depth::kRecursive &&
        !visited.insert(AbsolutePath(folder).value_or(folder)).second) {
      return absl::OkStatus();
    }
    std::vector<fs::path> below;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string_view name = NameOf(entry->path().native());
      if (name.starts_with(kClaimPrefix)) claims.push_back(entry->path());
      if (name.starts_with(kTemporaryPrefix)) continue;
      if (std::error_code gone; entry->is_directory(gone)) {
        if (depth == Depth::kRecursive) below.push_back(entry->path());
      } else if (entry->is_symlink(gone)) {
        links.insert(entry->path());
      }
    }
    for (const fs::path& each : below) RETURN_IF_ERROR(Search(each, depth));
    if (!error) return absl::OkStatus();
    const absl::Status failure = InFile(folder.native(), SystemError(error.value(), "cannot list"));
    return IsFaultOfInput(failure) ? absl::OkStatus() : failure;
  }
};

// Gathers files under the names that the user gave, and tells them apart by their real paths.
class Gatherer {
 public:
  explicit Gatherer(fs::path real_output) : real_output_(std::move(real_output)) {}

  void AddFile(const fs::path& file) { found_.names_output |= !Add(file, IsLink(file)); }

  absl::Status AddFolder(const fs::path& folder) {
    return AddListed(folder, Depth::kRecursive, "").status();
  }

  absl::Status AddPrefix(const fs::path& prefix) {
    ASSIGN_OR_RETURN(const bool has_any,
                     IsFolder(FolderOf(prefix))
                         ? AddListed(FolderOf(prefix), Depth::kTopLevel, prefix.filename().native())
                         : false);
    if (has_any) return absl::OkStatus();
    return InFile(prefix.native(),
                  NotFound("there is no such file or folder, and no file's path starts so"));
  }

  absl::Status AddAbsent(const fs::path& path, bool is_only_input) {
    // The first merge that adds to an output names one that is not there yet.
    const bool is_added_to = !is_only_input && RealOutput(path) == real_output_;
    return is_added_to ? absl::OkStatus() : AddPrefix(path);
  }

  InputFiles Take() { return std::move(found_); }

 private:
  // Whether any file's name has that start.
  absl::StatusOr<bool> AddListed(const fs::path& folder, Depth depth, std::string_view start) {
    ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(folder, depth));
    Unlisted unlisted;
    RETURN_IF_ERROR(unlisted.Search(folder, depth));
    bool has_any = false;
    const auto add = [&](const std::string& file, bool is_link) {
      const std::string batch = depth == Depth::kRecursive ? BatchOf(file) : "";
      if (!NameOf(file).starts_with(start) || (!batch.empty() && Exists(Cat(batch, kFoldedSuffix))))
        return;
      has_any = true;
      found_.covers_output |= !Add(file, is_link);
    };
    for (const fs::path& file : files) add(file, !unlisted.links.empty() && IsLink(file));
    for (const std::string& link : unlisted.links) {
      if (FileStamp::Of(link)) add(link, true);
    }
    return has_any;
  }

  // The path with every link resolved but for the last name.
  std::string PlaceOf(const std::string& file) {
    const std::string_view name = NameOf(file);
    const auto [folder, is_new] =
        real_folders_.try_emplace(file.substr(0, file.size() - name.size()));
    if (is_new) folder->second = AbsolutePath(FolderOf(file)).value_or(folder->first) / "";
    return Cat(folder->second, name);
  }

  // Returns false, and adds nothing, if the file is the merge's output.
  bool Add(const std::string& name, bool is_link) {
    const std::string place = PlaceOf(name);
    // The link to a pipe, as from the shell's <(...), leads nowhere.
    std::string real = is_link ? AbsolutePath(name).value_or(place).native() : place;
    if (real == real_output_.native()) return false;
    const auto [index, is_new] = indexes_.try_emplace(std::move(real), found_.files.size());
    if (is_new) found_.files.push_back({.name = name});
    InputFile& file = found_.files[index->second];
    if (is_link && links_.insert(place).second) file.links.push_back(name);
    if (!is_link && file.is_behind_link()) file.name = name;
    return true;
  }

  fs::path real_output_;
  absl::flat_hash_map<std::string, std::string> real_folders_;
  absl::flat_hash_map<std::string, size_t> indexes_;  // Into the files, by real path.
  absl::flat_hash_set<std::string> links_;
  InputFiles found_;
};

}  // namespace

std::vector<std::string> InputFile::Names() const {
  std::vector<std::string> names = links;
  if (!is_behind_link()) names.push_back(name);
  return names;
}

absl::StatusOr<InputFiles> ListInputFiles(const MergeInputs& inputs, const fs::path& output) {
  Gatherer gatherer(output.empty() ? output : RealOutput(output));
  const bool is_one_input =
      inputs.paths.size() + inputs.prefixes.size() + inputs.sources.size() == 1;
  for (const fs::path& path : inputs.paths) {
    if (path.empty()) return InvalidArgument("an input's name is empty");
    if (IsFolder(path)) {
      RETURN_IF_ERROR(gatherer.AddFolder(path));
    } else if (Exists(path)) {
      gatherer.AddFile(path);
    } else {
      RETURN_IF_ERROR(gatherer.AddAbsent(path, is_one_input));
    }
  }
  for (const fs::path& prefix : inputs.prefixes) {
    if (prefix.empty()) return InvalidArgument("a prefix is empty");
    RETURN_IF_ERROR(gatherer.AddPrefix(prefix));
  }
  return gatherer.Take();
}

MergeInputs WithoutAbsent(MergeInputs inputs) {
  const auto has_none = [](const fs::path& prefix) {
    return absl::IsNotFound(ListInputFiles({.prefixes = {prefix}}, {}).status());
  };
  std::erase_if(inputs.paths,
                [&](const fs::path& path) { return !Exists(path) && has_none(path); });
  std::erase_if(inputs.prefixes, has_none);
  return inputs;
}

absl::StatusOr<std::vector<fs::path>> ListClaimFolders(const MergeInputs& inputs) {
  Unlisted unlisted;
  std::set<std::string> parents;
  for (const fs::path& prefix : inputs.prefixes) parents.insert(FolderOf(prefix));
  for (const fs::path& path : inputs.paths) {
    if (IsFolder(path)) {
      RETURN_IF_ERROR(unlisted.Search(path, Depth::kRecursive));
    } else {
      parents.insert(FolderOf(path));
    }
  }
  for (const std::string& parent : parents)
    RETURN_IF_ERROR(unlisted.Search(parent, Depth::kTopLevel));
  return std::move(unlisted.claims);
}

fs::path RealOutput(const fs::path& output) {
  return AbsolutePath(FollowLinks(output)).value_or(output);
}

std::optional<int> ProcessIdInName(std::string_view path) {
  const std::string stem = fs::path(path).stem();
  const auto id = ParseNumber<int>(std::string_view(stem).substr(stem.find_last_of("._-") + 1));
  // A lone %m ends in "_0".
  return id > 0 ? id : std::nullopt;
}

bool IsFoldedFile(std::string_view path) {
  return NameOf(path).starts_with(kBatchPrefix) && path.ends_with(kFoldedSuffix);
}

absl::Status RemoveBatchHiddenBy(const std::string& path) {
  if (!IsFoldedFile(path)) return absl::OkStatus();
  return RemoveAll(path.substr(0, path.size() - kFoldedSuffix.size()));
}

void RemoveEmptyBatchOf(const std::string& path) {
  if (const std::string batch = BatchOf(path); !batch.empty()) rmdir(batch.c_str());
}

}  // namespace perfkit::pgo
