#include "perfkit/parsers/profile.h"

#include "base/io/files.h"
#include "base/status.h"
#include "parsers/compressed_names.h"
#include "parsers/events/store.h"
#include "parsers/formats.h"

namespace perfkit {

absl::StatusOr<Profile> Profile::Read(SharedSource source, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const OpenedInput input, OpenAndRecognise(std::move(source), options));
  return input.read_events(input, options);
}

absl::StatusOr<Profile> Profile::Open(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  ASSIGN_OR_RETURN(SharedSource source, OpenFile(CompleteProfilePath(path), options));
  return Read(std::move(source), options);
}

std::filesystem::path CompleteProfilePath(const std::filesystem::path& path) {
  return Exists(path) ? path : FindMaybeCompressed(Cat(path, ".mm_profdata")).value_or(path);
}

const std::string& Profile::name() const { return store_->name(); }
uint32_t Profile::format_version() const { return store_->layout.version; }
uint64_t Profile::event_count() const { return store_->event_count; }
const std::optional<Metadata>& Profile::metadata() const { return store_->metadata; }
Unit Profile::unit() const { return metadata() ? metadata()->counter.unit() : Unit(); }
const Diagnostics& Profile::diagnostics() const { return store_->diagnostics; }

}  // namespace perfkit
