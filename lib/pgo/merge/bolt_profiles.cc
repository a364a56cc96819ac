// Merges BOLT's profiles, natively or with merge-fdata.

#include <atomic>
#include <memory>
#include <vector>

#include "base/status.h"
#include "parsers/fdata/fdata_sum.h"
#include "pgo/merge/perf_data.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/merge/tool_job.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {
namespace {

struct Total {
  std::unique_ptr<fdata::Sum> sum;
  fdata::Header header;
};

// A bad line shows only once those before it are in the sum. So one pass finds every bad file, and
// if they are to be skipped, another sums the rest.
absl::StatusOr<Total> SumSoundInputs(InputSet& inputs, bool skip_bad) {
  ReadOptions quiet = inputs.options();
  quiet.monitor = quiet.monitor.Silent();
  while (true) {
    std::vector<std::unique_ptr<fdata::Sum>> sums(inputs.worker_count());
    for (auto& sum : sums) sum = std::make_unique<fdata::Sum>();
    std::vector<fdata::Header> headers(inputs.size());
    std::atomic<bool> is_spoiled = false;
    const auto add = [&](size_t id, const Source& file, size_t worker) -> absl::Status {
      ASSIGN_OR_RETURN(headers[id], fdata::ReadHeader(file));
      if (headers[id].is_yaml) return fdata::CheckIsOneDocument(file, quiet);
      absl::Status added = sums[worker]->Add(file, headers[id], quiet);
      if (!added.ok()) is_spoiled = true;
      return added;
    };
    Total total;
    Vote vote;
    const auto note = [&](size_t id, const Source& /*file*/) {
      vote.Cast(id, headers[id].Describe());
      headers[id].events.merge(total.header.events);
      total.header = headers[id];
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(inputs.ForEach({.prepare = add, .use = note}));
    if ((vote.RejectMinority(inputs) || is_spoiled) && skip_bad) continue;

    for (; sums.size() > 1; sums.pop_back()) sums.front()->Add(*sums.back());
    total.sum = std::move(sums.front());
    return total;
  }
}

// Null if merge-fdata failed over some inputs.
absl::StatusOr<SharedSource> RunMergeFdata(InputSet& inputs, bool is_yaml,
                                           const MergeOptions& options, MergeResult& result) {
  const ToolFinder finder(options.environment, options.directory, options.read.monitor);
  ASSIGN_OR_RETURN(const InstalledTool tool, finder.ChooseNewest(kMergeFdata, options.tool));
  // It leaves dfs-order and hash-func to chance, and at times writes what nothing can read.
  if (is_yaml && tool.llvm == 19) {
    return FailedPrecondition(
        tool.path,
        " damages the header of a YAML profile; to get one that does not: ", HowToGet(kMergeFdata));
  }
  ASSIGN_OR_RETURN(ToolJob job, ToolJob::Create(inputs, options));
  RETURN_IF_ERROR(inputs.ForEach({.use = std::bind_front(&ToolJob::AddInput, &job)}));
  RETURN_IF_ERROR(inputs.Verdict(options.skip_bad));
  result.tool = tool.path;
  // It would split a longer path at each comma.
  return job.Run({.arguments = {tool.path, ToolJob::kInputs}, .working_directory = job.folder()},
                 result.diagnostics);
}

absl::Status Merge(InputSet& inputs, const MergeOptions& options, Sink& output,
                   MergeResult& result) {
  const bool is_native = options.native && options.tool.empty() && options.tool_arguments.empty();
  inputs.ConvertWith([&](const Source& file) -> absl::StatusOr<SharedSource> {
    return IsPerfData(file) ? ConvertPerfData(file, options) : nullptr;
  });
  SharedSource merged;
  fdata::Header header;
  while (merged == nullptr) {
    ASSIGN_OR_RETURN(const Total total, SumSoundInputs(inputs, options.skip_bad));
    RETURN_IF_ERROR(inputs.Verdict(options.skip_bad));
    const bool is_yaml = total.header.is_yaml;
    if (!is_yaml && !total.sum->has_counts()) return NoCounts();
    if (is_native && !is_yaml) {
      result.folded_count = inputs.size() - inputs.rejected().size();
      return total.sum->Write(total.header, output);
    }
    ASSIGN_OR_RETURN(merged, RunMergeFdata(inputs, is_yaml, options, result));
    header = total.header;
  }
  if (header.events.empty()) return Copy(*merged, output, options.read.monitor.Silent());
  // merge-fdata drops the names of the events.
  ASSIGN_OR_RETURN(const std::string text, ReadAll(*merged));
  const size_t body = text.find('\n', text.find("no_lbr"));
  return output.Write(body == std::string::npos ? text : header.Lines() + text.substr(body + 1));
}

absl::Status Fold(InputSet& inputs, Sink& output) {
  ASSIGN_OR_RETURN(const Total total, SumSoundInputs(inputs, /*skip_bad=*/true));
  for (size_t id = 0; total.header.is_yaml && id < inputs.size(); ++id) {
    inputs.Reject(id, DataLoss("it is for merge-fdata to read"));
  }
  return total.sum->Write(total.header, output);
}

}  // namespace

const ProfileKind kBoltProfiles{.merge = Merge, .fold = Fold};

}  // namespace perfkit::pgo
