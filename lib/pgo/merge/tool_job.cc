#include "pgo/merge/tool_job.h"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

struct Complaint {
  size_t file;
  std::string_view text;
};

// Reads "warning: FOLDER/12: TEXT".
std::optional<Complaint> ParseComplaint(std::string_view line, std::string_view folder) {
  const size_t at = line.find(folder);
  if (at == std::string_view::npos || line.starts_with("Merging data from")) return std::nullopt;
  line.remove_prefix(at + folder.size());
  const size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const std::optional<size_t> file = ParseNumber<size_t>(line.substr(0, digits));
  if (!file) return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of("': ", digits), line.size()));
  return Complaint{.file = *file, .text = line};
}

bool TellsOf(std::string_view complaint, int error_number) {
  return complaint.find(std::generic_category().message(error_number)) != std::string_view::npos;
}

// The tool reports damage, a missing file and a lack of resources alike, so go by its text.
absl::Status ToError(std::string_view tool, std::string_view complaint) {
  const std::string message = Cat(tool, " says: ", complaint);
  for (const int number : {EMFILE, ENFILE, ENOMEM, ENOSPC, EIO}) {
    if (TellsOf(complaint, number)) return MachineFault(FailedPrecondition(message));
  }
  return TellsOf(complaint, ENOENT) ? NotFound(message) : DataLoss(message);
}

}  // namespace

absl::StatusOr<ToolJob> ToolJob::Create(InputSet& inputs, const MergeOptions& options) {
  ASSIGN_OR_RETURN(const fs::path parent, AbsolutePath(options.read.temporary_directory));
  ASSIGN_OR_RETURN(TemporaryFolder scratch, TemporaryFolder::CreateIn(parent));
  ToolJob job(std::move(scratch), inputs, options);
  RETURN_IF_ERROR(CreateFolders(job.folder() / kInputs));
  return job;
}

fs::path ToolJob::PathOf(size_t file) const { return folder() / kInputs / Cat(file); }

absl::Status ToolJob::AddCopy(const Source& bytes, std::vector<size_t> ids) {
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(PathOf(origins_.size())));
  origins_.push_back(std::move(ids));
  RETURN_IF_ERROR(Copy(bytes, *file, options_->read.monitor.Silent()));
  return file->Commit();
}

absl::Status ToolJob::AddInput(size_t id, const Source& unpacked) {
  const InputSet::Input& input = (*inputs_)[id];
  if (input.source != nullptr || input.is_compressed) return AddCopy(unpacked, {id});
  std::error_code error;
  const fs::path target = fs::absolute(input.path, error);
  if (!error) fs::create_symlink(target, PathOf(origins_.size()), error);
  if (error) return AddCopy(unpacked, {id});
  origins_.push_back({id});
  return absl::OkStatus();
}

absl::Status ToolJob::AddSum(std::string_view bytes, std::vector<size_t> ids) {
  return AddCopy(*BorrowBytes(bytes), std::move(ids));
}

absl::StatusOr<fs::path> ToolJob::WriteList() const {
  // The weight of 1 keeps a comma in the path from being read as the end of one.
  std::string list;
  for (size_t file = 0; file < origins_.size(); ++file) list += Cat("1,", PathOf(file), "\n");
  fs::path path = folder() / "list";
  RETURN_IF_ERROR(WriteFile(path, list));
  return path;
}

absl::StatusOr<SharedSource> ToolJob::Run(Invocation call, Diagnostics& diagnostics) {
  constexpr size_t kMostComplaintBytes = size_t{16} << 20;
  const std::string tool = call.arguments.front();
  const fs::path output = folder() / "merged";
  call.environment = options_->environment;
  Append(call.arguments, options_->tool_arguments);
  call.arguments.insert(call.arguments.end(), {"-o", output});
  ASSIGN_OR_RETURN(ProcessOutcome outcome,
                   RunProcess(call, {.tail_bytes = kMostComplaintBytes,
                                     .monitor = options_->read.monitor.Silent()}));

  size_t complaints = 0;
  std::string first;
  for (const absl::string_view line : absl::StrSplit(outcome.tail, '\n')) {
    const std::optional<Complaint> complaint = ParseComplaint(ToStd(line), Cat(kInputs, "/"));
    // Some warnings name no file.
    if (!complaint && outcome.succeeded() && absl::StartsWithIgnoreCase(line, "warning: ") &&
        complaints++ == 0) {
      first = ToStd(line);
    }
    if (!complaint || complaint->file >= origins_.size()) continue;
    const std::vector<size_t>& ids = origins_[complaint->file];
    const absl::Status error = ToError(tool, complaint->text);
    if (!IsFaultOfInput(error)) return error;
    if (complaints++ == 0) first = Cat((*inputs_)[ids.front()].name, ": ", complaint->text);
    if (outcome.succeeded()) continue;
    for (const size_t id : ids) inputs_->Reject(id, error);
  }

  if (!outcome.succeeded()) {
    if (complaints > 0 && !outcome.signal) return nullptr;
    constexpr size_t kShown = 4000;
    outcome.tail.erase(0, outcome.tail.size() - std::min(outcome.tail.size(), kShown));
    return CheckOutcome(outcome, tool);
  }
  if (complaints > 0) {
    diagnostics.push_back(Diagnose("merger_warning", tool, " gave ", Counted(complaints, "warning"),
                                   ", starting with ", first));
  }
  if (!Exists(output)) return FailedPrecondition(tool, " succeeded, but wrote no profile");
  return OpenFile(output);
}

}  // namespace perfkit::pgo
