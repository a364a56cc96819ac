// Merging what training runs leave behind: the profiles of LLVM, GCC and BOLT, and perf's samples.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/process/environment.h"
#include "perfkit/process/process.h"

namespace perfkit {

// Any of these may be compressed, or the result of an earlier merge. A file that is named twice
// or behind a symbolic link counts once, and the output counts only where it is named as a file.
struct MergeInputs {
  // Files, and folders with all that is in them. A path that does not exist is taken as a prefix.
  std::vector<std::filesystem::path> paths;
  // Each stands for the files of one folder whose paths start so. No character is special.
  std::vector<std::filesystem::path> prefixes;
  std::vector<SharedSource> sources;
};

// A program that writes profiles into the input folders. While it runs, files that are whole and
// whose process has ended are replaced by their sum. A file's name must end in its process id, as
// with LLVM_PROFILE_FILE=FOLDER/%m_%p.profraw or --instrumentation-file-append-pid.
struct MergeTraining {
  Invocation invocation;
  // Its `monitor` and `on_tick` are not used.
  ProcessOptions process;
  // How much finished files may take up in one folder before they are summed.
  uint64_t fold_above_bytes = uint64_t{256} << 20;
};

struct MergeOptions {
  // Leave out bad files, with a diagnostic for each, instead of failing.
  bool skip_bad = false;
  // Once the output is synced to disk, delete the files that went into it. One that a program is
  // still writing is left out, with the diagnostic `input_in_use`; looking for that can raise
  // SIGURG. An output that lies among the inputs must be named as one, or else be absent.
  bool delete_inputs = false;
  // False leaves all summing to LLVM's tool. The inputs are validated either way.
  bool native = true;

  // A name or path for llvm-profdata, gcov-tool or merge-fdata. Empty to pick one that fits.
  std::string tool;
  // More arguments for it, such as "--sparse".
  std::vector<std::string> tool_arguments;
  // The clang or rustc that will read the merged profile. Without one, the oldest llvm-profdata
  // that reads the inputs is picked, since the most compilers read what it writes.
  std::string compiler;
  // The tools' variables. Its PATH is where they are looked for.
  Environment environment;

  // Runs first, and must succeed. Needs `delete_inputs` and `native`.
  std::optional<MergeTraining> training;

  // Its `recover` is not used.
  ReadOptions read;

  // Where the tools run, which can decide rustup's toolchain. Empty for the caller's folder.
  std::filesystem::path directory;
  // For BOLT's merge: the program or library that any perf.data among the inputs sampled.
  std::filesystem::path program;
  std::string llvm_bolt;  // What converts those. Empty for the newest.
};

struct MergeResult {
  uint64_t file_count = 0;  // That were merged.
  uint64_t raw_bytes = 0;   // Their size.
  uint64_t merged_bytes = 0;
  uint64_t folded_count = 0;  // Of those files, how many were summed natively.
  uint64_t deleted_count = 0;
  std::filesystem::path tool;  // Empty if none was run.
  std::vector<std::string> skipped;
  Diagnostics diagnostics;
};

// Both merges fail with kDataLoss and the files' names if any input is cut off, foreign, or of
// another version or instrumentation than most; and with kFailedPrecondition if there are no counts
// at all. `output` is then as it was. The forms that take a sink refuse `delete_inputs`.
//
// Merges to one file take turns, across threads and processes. Every merge first clears up after
// any that was killed while deleting these inputs.

// Makes an indexed profile (.profdata) for clang's -fprofile-use or rustc's -Cprofile-use.
//
// If the inputs hold .gcda files, each path is one run of GCC's, and all else in it is passed over.
// The output is then a folder for -fprofile-use, or a tar archive of it if it is a sink or its name
// ends in ".gcda.tar". Such an archive is an input too. These inputs are never deleted.
absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs,
                                             const std::filesystem::path& output,
                                             const MergeOptions& options = {});
absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs, Sink& output,
                                             const MergeOptions& options = {});

// Makes one profile for llvm-bolt's -data. A native merge sorts its lines. With a `tool` or
// `tool_arguments`, and for YAML profiles, merge-fdata does the summing. An input may be perf's
// own data, with or without branch records, if the options name its `program`.
absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs,
                                              const std::filesystem::path& output,
                                              const MergeOptions& options = {});
absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs, Sink& output,
                                              const MergeOptions& options = {});

Table ToTable(const MergeResult& result);  // One row.
Document Describe(const MergeResult& result);
absl::Status WriteMergeJson(const MergeResult& result, Sink& sink);

}  // namespace perfkit
