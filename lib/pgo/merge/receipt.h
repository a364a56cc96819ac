// The output cannot be replaced and the inputs deleted in one step. A merge that is killed between
// the two must neither lose the inputs that are gone nor count twice those that are left. So while
// it deletes, a hidden file beside the output lists what the output holds.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/file_use.h"
#include "perfkit/base/source.h"

namespace perfkit::pgo {

// Each entry of a receipt is one of these texts.
// Tells a file from a later one of the same name, in whichever folder it lies.
std::string FileMark(const std::filesystem::path& path, const FileStamp& stamp);
// The same for the file or the link itself that is there now. Empty if there is none.
std::string FileMark(const std::filesystem::path& path);
// Outlasts the file, so that its path is not taken for a prefix of others once it is deleted.
std::string PathMark(const std::filesystem::path& path);
// A pipe or a URL.
absl::StatusOr<std::string> SourceMark(const Source& source);
// A folder in which the inputs wait to be deleted.
std::string ClaimMark(const std::filesystem::path& folder);

class Receipt {
 public:
  // Where the receipt of an output is. The output's last name must not be a link.
  static std::filesystem::path PathFor(const std::filesystem::path& output);

  // Empty unless a merge left a receipt for `output` with the very bytes that it has now.
  static absl::StatusOr<Receipt> Read(const std::filesystem::path& output);

  bool empty() const { return marks_.empty(); }
  bool Has(const std::string& mark) const { return marks_.contains(mark); }
  std::vector<std::filesystem::path> ClaimFolders() const;

  // Call before the output that has `fingerprint` replaces the old one. That output holds `marks`
  // and all that this receipt lists, and so does the receipt that is returned.
  absl::StatusOr<Receipt> Extend(std::string_view fingerprint,
                                 std::vector<std::string> marks) const;

  // For a merge that starts afresh. The file stays until Extend replaces it.
  void Clear() { marks_.clear(); }
  void Remove();

 private:
  std::filesystem::path path_;
  std::string fingerprint_;
  std::set<std::string> marks_;
};

}  // namespace perfkit::pgo
