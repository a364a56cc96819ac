#include "pgo/merge/receipt.h"

#include <sys/stat.h>
#include <unistd.h>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// Tells a file from a later one of the same name. A pipe or a URL has only its name.
std::string MarkOf(const std::string& name) {
  struct stat facts{};
  if (stat(name.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return Fingerprint(name);
  return Fingerprint(Cat(fs::path(name).filename(), " ", facts.st_ino, " ", facts.st_size, " ",
                         facts.st_mtim.tv_sec, ".", facts.st_mtim.tv_nsec));
}

// Outlasts the file, so that its path is not taken for a prefix of others once it is deleted.
std::string PathMarkOf(const fs::path& path) {
  std::error_code unknown;
  return Fingerprint(Cat("path ", fs::absolute(path, unknown).lexically_normal()));
}

std::string Line(std::string_view fingerprint, std::string_view mark) {
  return Cat(fingerprint, " ", mark, "\n");
}

absl::StatusOr<std::vector<std::string>> FilesLeft(MergeInputs inputs, const fs::path& output,
                                                   const std::set<std::string>& marks) {
  std::erase_if(inputs.paths, [&](const fs::path& path) {
    return (!Exists(path) && marks.contains(PathMarkOf(path))) ||
           absl::IsNotFound(ListInputFiles({.paths = {path}}, {}).status());
  });
  std::erase_if(inputs.prefixes, [](const fs::path& prefix) {
    return absl::IsNotFound(ListInputFiles({.prefixes = {prefix}}, {}).status());
  });
  return ListInputFiles(inputs, output);
}

}  // namespace

absl::StatusOr<Receipt> Receipt::Read(const fs::path& output) {
  const fs::path real = AbsolutePath(output).value_or(output);
  Receipt receipt;
  receipt.output_ = output;
  receipt.path_ =
      real.parent_path() / Cat(kTemporaryPrefix, "receipt-", Fingerprint(real.filename().native()));
  if (std::error_code absent; !Exists(receipt.path_) || !fs::is_regular_file(output, absent)) {
    return receipt;
  }

  ASSIGN_OR_RETURN(const SharedSource merged, OpenFile(output));
  FingerprintSink sink;
  RETURN_IF_ERROR(Copy(*merged, sink));
  receipt.fingerprint_ = sink.fingerprint();
  ASSIGN_OR_RETURN(const std::string text, ReadFile(receipt.path_));
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::pair<std::string, std::string> words = absl::StrSplit(line, ' ');
    if (words.first == receipt.fingerprint_) receipt.marks_.insert(words.second);
  }
  return receipt;
}

absl::StatusOr<std::optional<MergeInputs>> Receipt::Resume(const MergeInputs& inputs,
                                                           bool will_train) {
  if (marks_.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::vector<std::string> files, FilesLeft(inputs, output_, marks_));
  MergeInputs rest{.sources = inputs.sources};
  for (const std::string& file : files) {
    if (!marks_.contains(MarkOf(file))) {
      rest.paths.emplace_back(file);
    } else if (std::error_code gone; fs::is_regular_file(file, gone)) {
      leftovers_.push_back(file);
    }
  }
  // With none of its files here, that merge is as good as over, and these are for a new one.
  if (leftovers_.empty() && (will_train || !files.empty() || !inputs.sources.empty())) {
    marks_.clear();
    return std::nullopt;
  }
  std::erase_if(rest.sources, [&](const SharedSource& source) {
    return source != nullptr && marks_.contains(MarkOf(source->name()));
  });
  rest.paths.push_back(output_);
  return rest;
}

absl::Status Receipt::Write(std::string_view fingerprint,
                            const std::vector<std::string>& names) const {
  std::string text;
  // Whichever of the two outputs a crash leaves, it holds these.
  for (const std::string& mark : marks_) text += Line(fingerprint_, mark) + Line(fingerprint, mark);
  for (const std::string& name : names) {
    text += Line(fingerprint, MarkOf(name)) + Line(fingerprint, PathMarkOf(name));
  }
  return WriteFile(path_, text, Durability::kPowerLoss);
}

void Receipt::Remove() const { unlink(path_.c_str()); }

}  // namespace perfkit::pgo
