#include "storage/key.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit {
namespace {

constexpr size_t kMostNameBytes = 255;
constexpr size_t kMostKeyBytes = 1024;

// Empty for a good name.
std::string_view FaultOf(std::string_view name) {
  if (name.empty()) return "is empty";
  if (name == "." || name == "..") return "would name another folder";
  if (name.find('/') != std::string_view::npos) return "holds a slash";
  if (name.size() > kMostNameBytes) return "is longer than 255 bytes";
  if (std::ranges::any_of(name, absl::ascii_iscntrl)) return "holds a control character";
  if (!IsValidUtf8(name)) return "is not UTF-8";
  if (name.starts_with(kTemporaryPrefix)) return "is kept for temporary files";
  return {};
}

std::string Quoted(std::string_view text) {
  return Cat("'", ShortenedTo(200, Printable(text)), "'");
}

}  // namespace

absl::Status CheckKey(std::string_view key) {
  if (key.size() > kMostKeyBytes) {
    return InvalidArgument("the key ", Quoted(key), " is longer than 1,024 bytes");
  }
  for (const absl::string_view name : absl::StrSplit(ToAbsl(key), '/')) {
    if (const std::string_view fault = FaultOf(ToStd(name)); !fault.empty()) {
      return InvalidArgument("the key ", Quoted(key), " has a part that ", fault);
    }
  }
  return absl::OkStatus();
}

namespace storage {

absl::Status CheckName(std::string_view name, std::string_view what) {
  const std::string_view fault = FaultOf(name);
  if (fault.empty()) return absl::OkStatus();
  return InvalidArgument("the ", what, " ", Quoted(name), " ", fault);
}

absl::Status CheckPrefix(std::string_view prefix) {
  const std::string_view folder = FolderOfKey(prefix);
  return folder.empty() ? absl::OkStatus() : CheckKey(folder.substr(0, folder.size() - 1));
}

}  // namespace storage
}  // namespace perfkit
