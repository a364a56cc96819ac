#include "base/io/driver_files.h"

#include <unistd.h>

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>

#include "base/status.h"

namespace perfkit {
namespace {

namespace bfs = boost::filesystem;
using boost::system::error_code;
using std::filesystem::path;

absl::Status ToStatus(const error_code& error, const path& file, std::string_view failure) {
  return error ? InFile(file.native(), SystemError(error.value(), failure)) : absl::OkStatus();
}

}  // namespace

bool IsProgram(const path& path) {
  error_code ignored;
  return access(path.c_str(), X_OK) == 0 && bfs::is_regular_file(path.native(), ignored);
}

bool IsEmptyFile(const path& path) {
  error_code ignored;
  return bfs::file_size(path.native(), ignored) == 0;
}

bool IsLink(const path& path) {
  error_code ignored;
  return bfs::is_symlink(path.native(), ignored);
}

bool IsFolderItself(const path& path) {
  error_code ignored;
  return bfs::is_directory(bfs::symlink_status(path.native(), ignored));
}

// Boost's has whole seconds only.
absl::StatusOr<std::vector<std::string>> NamesIn(const path& folder) {
  std::vector<std::string> names;
  error_code error;
  for (bfs::directory_iterator entry(folder.native(), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename().native());
  }
  RETURN_IF_ERROR(ToStatus(error, folder, "cannot list"));
  std::ranges::sort(names, {}, [](std::string_view name) { return std::pair(name.size(), name); });
  return names;
}

absl::Status Rename(const path& from, const path& to, std::string_view failure) {
  error_code error;
  bfs::rename(from.native(), to.native(), error);
  return ToStatus(error, to, failure);
}

absl::Status CopyPermissions(const path& from, const path& to) {
  error_code error;
  const bfs::perms permissions = bfs::status(from.native(), error).permissions();
  if (!error) bfs::permissions(to.native(), permissions, error);
  return ToStatus(error, to, "cannot set permissions");
}

absl::Status MakeExecutable(const path& file) {
  error_code error;
  const unsigned readers = bfs::status(file.native(), error).permissions() & 0444U;
  if (!error)
    bfs::permissions(file.native(), bfs::add_perms | static_cast<bfs::perms>(readers >> 2), error);
  return ToStatus(error, file, "cannot make executable");
}

}  // namespace perfkit
