// The output cannot be replaced and the inputs deleted in one step. A merge that is killed between
// the two must neither lose the inputs that are gone nor count twice those that are left. So while
// it deletes, a hidden file beside the output lists what the output holds.
//
// The new output waits under a hidden name until that list is written. So whatever becomes of the
// output afterwards, it has been replaced if the list is there and the waiting file is not.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/file_use.h"
#include "perfkit/base/source.h"
#include "perfkit/process/invocation.h"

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
// A file that could not be deleted, whatever is written to it later.
std::string UndeletedMark(const std::filesystem::path& path, const FileStamp& stamp);
// The command that wrote the inputs.
std::string TrainingMark(const Invocation& command);

class Receipt {
 public:
  // Where the receipt of an output is. The output's last name must not be a link.
  static std::filesystem::path PathFor(const std::filesystem::path& output);
  // Where its next version waits.
  static std::filesystem::path NextVersionOf(const std::filesystem::path& output);

  // Empty unless a merge left a receipt for `output` with the very bytes that it has now.
  static absl::StatusOr<Receipt> Read(const std::filesystem::path& output);

  bool empty() const { return marks_.empty(); }
  bool Has(const std::string& mark) const { return marks_.contains(mark); }
  // Whether it went into an output that has since been moved or changed.
  bool Had(const std::string& mark) const { return former_marks_.contains(mark); }

  // These are listed before they are made, so even an empty receipt has them.
  const std::set<std::string>& claim_folders() const { return claim_folders_; }
  absl::Status AddClaimFolder(const std::filesystem::path& folder);

  // Call before the output that has `fingerprint` replaces the old one. That output holds `marks`
  // and all that this receipt lists, and so does the receipt that is returned.
  absl::StatusOr<Receipt> Extend(std::string_view fingerprint,
                                 std::vector<std::string> marks) const;

  // Takes back all that was written for a next version that never became the output.
  absl::Status Rewind();
  // Removes the training command's mark, for a merge that has finished but must keep its receipt.
  absl::Status ForgetTraining();
  void Remove();

 private:
  std::string MarkLines() const;
  absl::Status Save(std::string_view earlier_lines = "") const;

  std::filesystem::path output_;
  std::string fingerprint_;
  std::set<std::string> marks_;
  std::set<std::string> former_marks_;
  std::set<std::string> claim_folders_;
};

}  // namespace perfkit::pgo
