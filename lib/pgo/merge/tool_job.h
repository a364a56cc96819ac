// One run of llvm-profdata or merge-fdata, in a scratch folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/files.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/input_set.h"

namespace perfkit::pgo {

// Every file goes by a plain name in one folder. So no path is too odd and no number of them too
// large for the tool, and its complaints can be traced to the inputs.
class ToolJob {
 public:
  // Both must outlive the job.
  static absl::StatusOr<ToolJob> Create(InputSet& inputs, const MergeOptions& options);

  absl::Status AddInput(size_t id, const Source& unpacked);
  absl::Status AddSum(std::string_view bytes, std::vector<size_t> ids);

  // The folder of the inputs, inside folder().
  static constexpr const char* kInputs = "perfkit-inputs";
  const std::filesystem::path& folder() const { return scratch_.path(); }
  // Writes the list of the files for llvm-profdata's --input-files, and returns its path.
  absl::StatusOr<std::filesystem::path> WriteList() const;

  // Adds the options' environment and arguments, and "-o". Gives the output; or null if the tool
  // failed over some inputs, which are then rejected.
  absl::StatusOr<SharedSource> Run(Invocation call, Diagnostics& diagnostics);

 private:
  ToolJob(TemporaryFolder scratch, InputSet& inputs, const MergeOptions& options)
      : scratch_(std::move(scratch)), inputs_(&inputs), options_(&options) {}

  std::filesystem::path PathOf(size_t file) const;
  absl::Status AddCopy(const Source& bytes, std::vector<size_t> ids);

  TemporaryFolder scratch_;
  InputSet* inputs_;
  const MergeOptions* options_;
  std::vector<std::vector<size_t>> origins_;  // The inputs behind each file.
};

}  // namespace perfkit::pgo
