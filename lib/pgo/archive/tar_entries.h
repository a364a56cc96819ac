// Lists the entries of a tar archive, and writes one, with libarchive.
#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::pgo {

struct TarEntry {
  enum class Kind : uint8_t { kFile, kFolder, kSymbolicLink, kHardLink, kOther };

  Kind kind = Kind::kOther;
  std::string name;
  std::string link_target;
  uint32_t mode = 0;
  time_t modified = 0;
  uint64_t offset = 0;  // Of a file's bytes, which lie in one piece within the archive.
  uint64_t size = 0;
};

// `tar` is not compressed. Stops at the first error, of the archive or of `visit`.
absl::Status ForEachTarEntry(const Source& tar,
                             const std::function<absl::Status(const TarEntry&)>& visit);

// `files` has the bytes by name. The same files give the same archive.
absl::Status WriteTar(const std::map<std::string, std::string>& files, Sink& sink);

}  // namespace perfkit::pgo
