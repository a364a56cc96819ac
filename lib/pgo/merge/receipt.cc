#include "pgo/merge/receipt.h"

#include <unistd.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kClaim = "claim:";

absl::StatusOr<std::string> FingerprintOf(const Source& source) {
  FingerprintSink sink;
  RETURN_IF_ERROR(Copy(source, sink));
  return sink.fingerprint();
}

fs::path Absolute(const fs::path& path) {
  std::error_code unknown;
  return fs::absolute(path, unknown);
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

std::string ClaimMark(const fs::path& folder) {
  return Cat(kClaim, absl::Base64Escape(Absolute(folder).native()));
}

fs::path Receipt::PathFor(const fs::path& output) {
  return output.parent_path() /
         Cat(kTemporaryPrefix, "receipt-", Fingerprint(output.filename().native()));
}

absl::StatusOr<Receipt> Receipt::Read(const fs::path& output) {
  Receipt receipt;
  receipt.path_ = PathFor(output);
  if (!Exists(receipt.path_) || !FileStamp::Of(output)) return receipt;

  ASSIGN_OR_RETURN(const SharedSource merged, OpenFile(output));
  ASSIGN_OR_RETURN(receipt.fingerprint_, FingerprintOf(*merged));
  ASSIGN_OR_RETURN(const std::string text, ReadFile(receipt.path_));
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::pair<std::string, std::string> words = absl::StrSplit(line, ' ');
    if (words.first == receipt.fingerprint_) receipt.marks_.insert(words.second);
  }
  return receipt;
}

std::vector<fs::path> Receipt::ClaimFolders() const {
  std::vector<fs::path> folders;
  for (const std::string& mark : marks_) {
    if (std::string folder;
        mark.starts_with(kClaim) && absl::Base64Unescape(mark.substr(kClaim.size()), &folder)) {
      folders.emplace_back(folder);
    }
  }
  return folders;
}

absl::StatusOr<Receipt> Receipt::Extend(std::string_view fingerprint,
                                        std::vector<std::string> marks) const {
  Receipt next = *this;
  next.fingerprint_ = fingerprint;
  for (std::string& mark : marks) next.marks_.insert(std::move(mark));
  // A crash may leave either of the two outputs.
  std::string text;
  for (const std::string& mark : marks_) text += Cat(fingerprint_, " ", mark, "\n");
  for (const std::string& mark : next.marks_) text += Cat(fingerprint, " ", mark, "\n");
  RETURN_IF_ERROR(WriteFile(path_, text, Durability::kPowerLoss));
  return next;
}

void Receipt::Remove() {
  Clear();
  if (Exists(path_)) unlink(path_.c_str());
}

}  // namespace perfkit::pgo
