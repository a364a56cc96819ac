// Reading rustc's self-profiles, in measureme's formats 8 and 9, and the traces of clang and lld.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/model/metadata.h"
#include "perfkit/model/unit.h"

namespace perfkit {

namespace events {
struct Store;
}

// An open profile. It is immutable, cheap to copy and safe to share between threads. rustc's events
// stay in the source until they are needed, so calls that read them can fail.
class Profile {
 public:
  // The input may be plain, snappy-framed, gzip, xz or zstd. Anything but a whole profile (three
  // streams, metadata, no partial record) is kDataLoss, unless `options.recover` is set.
  static absl::StatusOr<Profile> Read(SharedSource source, const ReadOptions& options = {});

  // The same from the file at CompleteProfilePath(path).
  static absl::StatusOr<Profile> Open(const std::filesystem::path& path,
                                      const ReadOptions& options = {});

  const std::string& name() const;
  uint32_t format_version() const;  // For a trace, the one that it is converted to.
  uint64_t event_count() const;
  // Absent only in a recovered profile.
  const std::optional<Metadata>& metadata() const;
  // What every start, end and length counts. Nanoseconds unless the metadata says otherwise.
  Unit unit() const;
  // What recovery left out.
  const Diagnostics& diagnostics() const;

  // For the library's own use.
  explicit Profile(std::shared_ptr<const events::Store> store) : store_(std::move(store)) {}
  const events::Store& store() const { return *store_; }

 private:
  std::shared_ptr<const events::Store> store_;
};

// `path` if that exists, else the file that it names without ".mm_profdata" and any compression's
// extension, else `path` again.
std::filesystem::path CompleteProfilePath(const std::filesystem::path& path);

}  // namespace perfkit
