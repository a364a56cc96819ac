// Inputs cannot all be deleted at once. A merge that is killed meanwhile and then run again must
// neither replace its output with the sum of the files that are left, nor count those twice. So
// while it deletes, a hidden file beside the output lists what the output holds.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

class Receipt {
 public:
  // Lists nothing unless a merge left a receipt for `output` with the very bytes that it has now.
  static absl::StatusOr<Receipt> Read(const std::filesystem::path& output);

  // If `inputs` are what is left of that merge's: the output, and those that it does not hold yet.
  absl::StatusOr<std::optional<MergeInputs>> Resume(const MergeInputs& inputs, bool will_train);

  // After Resume: the files that the output holds, and that are still to be deleted.
  const std::vector<std::string>& leftovers() const { return leftovers_; }

  // Call before the output that has `fingerprint` and holds the inputs `names` replaces the old.
  absl::Status Write(std::string_view fingerprint, const std::vector<std::string>& names) const;

  void Remove() const;

 private:
  std::filesystem::path output_;
  std::filesystem::path path_;
  std::string fingerprint_;
  std::set<std::string> marks_;
  std::vector<std::string> leftovers_;
};

}  // namespace perfkit::pgo
