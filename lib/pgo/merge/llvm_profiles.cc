// Merges LLVM's profiles: folds what it can, and has llvm-profdata index the result.

#include <algorithm>

#include "base/containers.h"
#include "base/status.h"
#include "base/threads/slots.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "parsers/profraw/fold.h"
#include "parsers/profraw/profile_header.h"
#include "perfkit/base/quantity.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/merge/tool_job.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {
namespace {

// What the sound inputs have in common, or fail to.
struct Survey {
  Vote instrumentation;
  Vote raw_version;
  MergerNeeds needs;
  uint64_t folded_count = 0;
  IndirectCalls calls;  // Of those that were folded.

  void Note(size_t id, const profraw::ProfileHeader& header) {
    instrumentation.Cast(id, profraw::DescribeInstrumentation(header.instrumentation));
    if (header.form == profraw::Form::kRaw) {
      raw_version.Cast(id, Cat("raw version ", header.version));
      needs.raw_version = header.version;
    } else if (header.version > 0) {
      needs.indexed_version = std::max(needs.indexed_version.value_or(0), header.version);
    }
  }

  bool RejectMinority(InputSet& inputs) const {
    return instrumentation.RejectMinority(inputs) || raw_version.RejectMinority(inputs);
  }
};

// Validates one file, and says whether it went into the fold.
absl::StatusOr<bool> Examine(size_t id, const Source& file, bool native, profraw::Fold& fold,
                             profraw::Fold::Intake& intake, Survey& survey) {
  ASSIGN_OR_RETURN(const profraw::ProfileHeader header, profraw::ReadProfileHeader(file));
  bool is_folded = false;
  const bool is_raw = header.form == profraw::Form::kRaw;
  if (is_raw && native) {
    ASSIGN_OR_RETURN(is_folded, fold.Add(file, id, intake));
  } else if (is_raw) {
    RETURN_IF_ERROR(fold.Check(file));
  }
  survey.Note(id, header);
  if (is_folded) ++survey.folded_count;
  return is_folded;
}

absl::StatusOr<Survey> FillJob(InputSet& inputs, bool native, ToolJob& job) {
  Survey survey;
  profraw::Fold fold;
  Slots<profraw::Fold::Intake> intakes;
  const auto prepare = [&](size_t id, const Source& file, size_t /*worker*/) {
    if (native && inputs.worker_count() > 1) fold.Prepare(file, intakes.Of(id));
    return absl::OkStatus();
  };
  const auto drain = [&] {
    for (profraw::FoldedProfile& sum : fold.Drain()) {
      RETURN_IF_ERROR(job.AddSum(sum.bytes, std::move(sum.inputs)));
    }
    return absl::OkStatus();
  };
  const auto take = [&](size_t id, const Source& file) {
    const absl::StatusOr<bool> is_folded = Examine(id, file, native, fold, intakes.Of(id), survey);
    intakes.Release(id);
    if (!is_folded.ok()) {
      RETURN_IF_ERROR(inputs.Blame(id, is_folded.status()));
    } else if (!*is_folded) {
      RETURN_IF_ERROR(job.AddInput(id, file));
    }
    return fold.is_full() ? drain() : absl::OkStatus();
  };
  RETURN_IF_ERROR(inputs.ForEach({.prepare = prepare, .use = take}));
  RETURN_IF_ERROR(drain());
  survey.calls = fold.calls();
  return survey;
}

// Null if files were rejected after they had been summed, so that it has to be done again.
absl::StatusOr<SharedSource> Attempt(InputSet& inputs, const MergeOptions& options,
                                     MergeResult& result) {
  const ToolFinder finder(options.environment, options.directory, options.read.monitor);
  ASSIGN_OR_RETURN(ToolJob job, ToolJob::Create(inputs, options));
  ASSIGN_OR_RETURN(Survey survey, FillJob(inputs, options.native, job));
  if (survey.RejectMinority(inputs)) return nullptr;
  RETURN_IF_ERROR(inputs.Verdict(options.skip_bad));

  if (!options.compiler.empty()) {
    ASSIGN_OR_RETURN(survey.needs.compiler, finder.ProbeCompiler(options.compiler));
  }
  ASSIGN_OR_RETURN(const InstalledTool tool, finder.ChooseMerger(options.tool, survey.needs));
  ASSIGN_OR_RETURN(const std::filesystem::path list, job.WriteList());
  result.tool = tool.path;
  result.folded_count = survey.folded_count;
  // With more threads, values that are tied come out in any order.
  ASSIGN_OR_RETURN(
      SharedSource merged,
      job.Run({.arguments = {tool.path, "merge", "--num-threads=1", Cat("--input-files=", list)}},
              result.diagnostics));
  if (merged != nullptr) Append(result.diagnostics, UnknownTargetsWarning(survey.calls));
  return merged;
}

absl::Status Merge(InputSet& inputs, const MergeOptions& options, Sink& output,
                   MergeResult& result) {
  SharedSource merged;
  while (merged == nullptr) {
    RETURN_IF_ERROR(inputs.Verdict(options.skip_bad));
    ASSIGN_OR_RETURN(merged, Attempt(inputs, options, result));
  }
  const absl::StatusOr<profraw::ProfileHeader> header = profraw::ReadProfileHeader(*merged);
  // The caller's arguments may have asked for another format.
  if (options.tool_arguments.empty() || !IsFaultOfInput(header.status())) {
    RETURN_IF_ERROR(header.status());
  }
  if (header.ok() && header->form == profraw::Form::kIndexed) {
    ASSIGN_OR_RETURN(const bool has_counts, profraw::HasCounts(*merged));
    if (!has_counts) return NoCounts();
  }
  return Copy(*merged, output, options.read.monitor.Silent());
}

// Profiles in one file must share their magic and version word, so the first file sets those.
absl::Status Fold(InputSet& inputs, Sink& output) {
  profraw::Fold fold;
  std::string first_start;
  const auto add = [&](size_t id, const Source& file) -> absl::Status {
    std::string scratch(16, '\0');
    ASSIGN_OR_RETURN(const std::string_view start, file.Read(0, scratch));
    if (!first_start.empty() && start != first_start) return DataLoss("it is unlike the others");
    ASSIGN_OR_RETURN(const bool is_folded, fold.Add(file, id));
    if (!is_folded) return DataLoss("it is for llvm-profdata to read");
    first_start = start;
    return absl::OkStatus();
  };
  const auto drain = [&] {
    for (const profraw::FoldedProfile& sum : fold.Drain()) RETURN_IF_ERROR(output.Write(sum.bytes));
    return absl::OkStatus();
  };
  const auto take = [&](size_t id, const Source& file) {
    RETURN_IF_ERROR(inputs.Blame(id, add(id, file)));
    return fold.is_full() ? drain() : absl::OkStatus();
  };
  RETURN_IF_ERROR(inputs.ForEach({.use = take}));
  return drain();
}

}  // namespace

Diagnostics UnknownTargetsWarning(const IndirectCalls& calls) {
  // A few calls into libraries that are not instrumented are usual.
  constexpr uint64_t kFewCalls = 1000;
  if (calls.unknown < kFewCalls || calls.unknown < calls.all / 2) return {};
  return {Diagnose("unknown_targets", FormatPercent(*PercentOf(calls.unknown, calls.all)),
                   " of the indirect calls have an unknown target, so the compiler cannot make "
                   "them direct. Unless they go "
                   "into code that is not instrumented, the runs shared a file: set "
                   "LLVM_PROFILE_FILE to a name with %m_%p")};
}

const ProfileKind kLlvmProfiles{.merge = Merge, .fold = Fold};

}  // namespace perfkit::pgo
