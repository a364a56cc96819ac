#include "pgo/merge/receipt.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/io/descriptor.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// A line is an output's fingerprint and a mark, or else this word and a folder.
constexpr std::string_view kClaim = "claim";
constexpr std::string_view kTraining = "training:";

absl::StatusOr<std::string> FingerprintOf(const Source& source) {
  FingerprintSink sink;
  RETURN_IF_ERROR(Copy(source, sink));
  return sink.fingerprint();
}

fs::path Absolute(const fs::path& path) {
  std::error_code unknown;
  return fs::absolute(path, unknown);
}

// It starts a line of its own even after one that was cut off.
std::string ClaimLine(const std::string& folder) {
  return Cat("\n", kClaim, " ", absl::Base64Escape(folder), "\n");
}

void RemoveIfThere(const fs::path& file) {
  if (Exists(file)) unlink(file.c_str());
}

}  // namespace

std::string FileMark(const fs::path& path, const FileStamp& stamp) {
  return Fingerprint(Cat(path.filename(), " ", stamp.inode, " ", stamp.size, " ", stamp.seconds,
                         ".", stamp.nanoseconds));
}

std::string FileMark(const fs::path& path) {
  struct stat facts{};
  return lstat(path.c_str(), &facts) == 0 ? FileMark(path, FileStamp::From(facts)) : "";
}

std::string PathMark(const fs::path& path) {
  return Fingerprint(Cat("path ", Absolute(path).lexically_normal()));
}

absl::StatusOr<std::string> SourceMark(const Source& source) {
  ASSIGN_OR_RETURN(const std::string bytes, FingerprintOf(source));
  return Fingerprint(Cat(source.name(), " ", bytes));
}

std::string UndeletedMark(const fs::path& path, const FileStamp& stamp) {
  return Fingerprint(Cat("undeleted ", path.filename(), " ", stamp.inode));
}

std::string TrainingMark(const Invocation& command) {
  return Cat(kTraining, Fingerprint(Cat(Absolute(command.working_directory / "."), "\n",
                                        absl::StrJoin(command.arguments, "\n"))));
}

fs::path Receipt::PathFor(const fs::path& output) {
  return output.parent_path() /
         Cat(kTemporaryPrefix, "receipt-", Fingerprint(output.filename().native()));
}

fs::path Receipt::NextVersionOf(const fs::path& output) {
  return output.parent_path() /
         Cat(kTemporaryPrefix, "next-", Fingerprint(output.filename().native()));
}

absl::StatusOr<Receipt> Receipt::Read(const fs::path& output) {
  Receipt receipt;
  receipt.output_ = output;
  if (!Exists(PathFor(output))) return receipt;

  if (FileStamp::Of(output)) {
    ASSIGN_OR_RETURN(const SharedSource merged, OpenFile(output));
    ASSIGN_OR_RETURN(receipt.fingerprint_, FingerprintOf(*merged));
  }
  ASSIGN_OR_RETURN(const std::string text, ReadFile(PathFor(output)));
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> words = absl::StrSplit(line, ' ');
    if (words.first != kClaim) {
      (words.first == receipt.fingerprint_ ? receipt.marks_ : receipt.former_marks_)
          .insert(words.second);
    } else if (std::string folder; absl::Base64Unescape(words.second, &folder)) {
      receipt.claim_folders_.insert(std::move(folder));
    }
  }
  if (!receipt.empty() || Exists(NextVersionOf(output))) receipt.former_marks_.clear();
  return receipt;
}

absl::Status Receipt::AddClaimFolder(const fs::path& folder) {
  const std::string& absolute = *claim_folders_.insert(Absolute(folder)).first;
  const fs::path path = PathFor(output_);
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file.is_open()) return InFile(path.native(), SystemError(errno, "cannot write"));
  return WriteFully(file.get(), ClaimLine(absolute), path.native());
}

std::string Receipt::MarkLines() const {
  std::string text;
  for (const std::string& mark : marks_) text += Cat(fingerprint_, " ", mark, "\n");
  return text;
}

absl::Status Receipt::Save(std::string_view earlier_lines) const {
  std::string text = Cat(earlier_lines, MarkLines());
  for (const std::string& folder : claim_folders_) text += ClaimLine(folder);
  return WriteFile(PathFor(output_), text, Durability::kPowerLoss);
}

absl::StatusOr<Receipt> Receipt::Extend(std::string_view fingerprint,
                                        std::vector<std::string> marks) const {
  Receipt next = *this;
  next.fingerprint_ = fingerprint;
  for (std::string& mark : marks) next.marks_.insert(std::move(mark));
  // Keep the old output's lines too, since a crash may leave either output in place.
  RETURN_IF_ERROR(next.Save(MarkLines()));
  return next;
}

absl::Status Receipt::Rewind() {
  if (empty()) {
    Remove();
  } else if (Exists(NextVersionOf(output_))) {
    RETURN_IF_ERROR(Save());
    RemoveIfThere(NextVersionOf(output_));
  }
  return absl::OkStatus();
}

absl::Status Receipt::ForgetTraining() {
  const auto is_training = [](const std::string& mark) { return mark.starts_with(kTraining); };
  return std::erase_if(marks_, is_training) > 0 ? Save() : absl::OkStatus();
}

void Receipt::Remove() {
  marks_.clear();
  former_marks_.clear();
  claim_folders_.clear();
  RemoveIfThere(PathFor(output_));
  RemoveIfThere(NextVersionOf(output_));
}

}  // namespace perfkit::pgo
