#include "pgo/inspect/counts.h"

#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/io/spool.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/fdata/fdata_sum.h"
#include "parsers/profraw/profile_header.h"
#include "parsers/profraw/text_profile.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "pgo/merge/gcc_profiles.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/perf_data.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// By the first file. What is wrong with that is for the merge to say.
bool AreBolts(const MergeInputs& inputs, const ReadOptions& options) {
  SharedSource first = inputs.sources.empty() ? nullptr : inputs.sources.front();
  if (const auto listed = ListInputFiles(inputs, {}); listed.ok() && !listed->files.empty())
    first = OpenFile(listed->files.front().name, options).value_or(nullptr);
  if (first == nullptr) return false;
  if (first->name().find(".fdata") != std::string::npos) return true;
  const absl::StatusOr<Decompressed> plain = Decompress(first, options);
  return plain.ok() && !profraw::ReadProfileHeader(*plain->source).ok() &&
         (IsPerfData(*plain->source) || fdata::ReadHeader(*plain->source).ok());
}

}  // namespace

absl::StatusOr<ProfileCounts> ReadProfileCounts(const Input& profile, MergeOptions options,
                                                Diagnostics& diagnostics) {
  MergeInputs inputs;
  if (const auto* path = std::get_if<fs::path>(&profile); path == nullptr) {
    inputs.sources.push_back(std::get<SharedSource>(profile));
  } else if (IsFolder(*path)) {
    inputs.paths.push_back(*path);
  } else {
    ASSIGN_OR_RETURN(inputs.sources.emplace_back(), OpenFile(*path, options.read));
  }
  std::string name;
  if (!inputs.paths.empty()) {
    name = inputs.paths[0];
  } else if (inputs.sources[0]) {
    name = inputs.sources[0]->name();
  }
  if (AreGccProfiles({.paths = {name}}))
    return InFile(name, FailedPrecondition("GCC's profiles name no function; read them with gcov, "
                                           "beside the build's .gcno files"));
  const bool is_bolts = AreBolts(inputs, options.read);
  if (is_bolts) {
    options.tool.clear();
  } else {
    options.tool_arguments = {"--text"};
  }
  Spool merged(name, options.read);
  ASSIGN_OR_RETURN(MergeResult result, is_bolts ? MergeBoltProfiles(inputs, merged, options)
                                                : MergePgoProfiles(inputs, merged, options));
  EraseDiagnostics(result.diagnostics, "unknown_targets");
  Append(diagnostics, result.diagnostics);
  const SharedSource text = merged.Finish();
  ASSIGN_OR_RETURN(ProfileCounts counts, is_bolts ? fdata::ReadCounts(*text, options.read)
                                                  : profraw::ReadTextCounts(*text, options.read));
  if (counts.Total() == 0)
    return InFile(name, FailedPrecondition("the profile holds no counts at all"));
  return counts;
}

absl::Status Demangle(const std::vector<ProfiledFunction*>& functions,
                      const Environment& environment, const ReadOptions& options) {
  std::string symbols;
  std::vector<ProfiledFunction*> mangled;
  for (ProfiledFunction* function : functions) {
    // BOLT numbers its local symbols, as in "name/1".
    const size_t end = function->symbol.find_last_not_of("0123456789");
    const bool is_numbered = end != std::string::npos && function->symbol[end] == '/';
    function->name = function->symbol.substr(0, is_numbered ? end : std::string::npos);
    if (function->name.find("_Z") == std::string::npos &&
        function->name.find("_R") == std::string::npos)
      continue;
    // The file in front of a Rust function is only a hash.
    if (const size_t unit = function->name.find("-cgu."); unit != std::string::npos)
      function->name.erase(0, function->name.find_first_of(";:", unit) + 1);
    symbols += Cat(function->name, "\n");
    mangled.push_back(function);
  }
  if (mangled.empty() || !FindProgram("c++filt", environment).ok()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const TemporaryFolder scratch,
                   TemporaryFolder::CreateIn(options.temporary_directory));
  RETURN_IF_ERROR(WriteFile(scratch.path() / "symbols", symbols));
  ASSIGN_OR_RETURN(const std::string printed,
                   ToolFinder(environment, {}, options.monitor)
                       .Capture({"c++filt", "--no-verbose"}, scratch.path() / "symbols"));
  const std::vector<std::string> names = absl::StrSplit(printed, '\n');
  for (size_t i = 0; i < mangled.size() && names.size() == mangled.size() + 1; ++i)
    mangled[i]->name = names[i];
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
