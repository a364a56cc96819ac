#include "pgo/pipeline/context/journal.h"

#include <fcntl.h>

#include "base/io/file_lock.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "model/format_version.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {

absl::StatusOr<Journal> Journal::Open(const std::filesystem::path& folder) {
  if (!Exists(folder)) {
    RETURN_IF_ERROR(CreateFolders(folder));
    RETURN_IF_ERROR(WriteFile(folder / ".gitignore", "*\n"));
  }
  Journal journal;
  journal.file_ = folder / "journal.json";
  ASSIGN_OR_RETURN(journal.lock_, Descriptor::Open(folder / "journal.lock", O_RDWR | O_CREAT));
  if (!TryLock(journal.lock_)) {
    return InFile(folder.native(),
                  FailedPrecondition("another pipeline is using this work folder; wait for it, or ",
                                     remedy::Use("variables", "work=FOLDER")));
  }
  if (!Exists(journal.file_)) return journal;

  // A journal that cannot be understood costs only doing the work again.
  ASSIGN_OR_RETURN(const std::string text, ReadFile(journal.file_));
  const auto json = JsonValue::Parse(text, journal.file_.native());
  if (json.ok() && CheckFormatVersion(*json, journal.file_.native()).ok()) {
    const JsonValue entries = (*json)["entries"];
    for (const std::string& key : entries.Keys()) journal.entries_[key] = entries[key].Text();
  }
  return journal;
}

std::string Journal::Get(const std::string& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? "" : found->second;
}

absl::Status Journal::Set(const std::string& key, std::string value) {
  entries_[key] = std::move(value);
  return Save();
}

absl::Status Journal::Forget(const std::string& key) {
  const size_t removed = std::erase_if(entries_, [&](const auto& entry) {
    return key.empty() || entry.first == key || entry.first.starts_with(key + "/");
  });
  return removed > 0 ? Save() : absl::OkStatus();
}

absl::Status Journal::Save() const {
  if (file_.empty()) return absl::OkStatus();
  StringSink text;
  JsonWriter json(text);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Key("entries").Object([&] {
      for (const auto& [key, value] : entries_) json.Field(key, value);
    });
  });
  RETURN_IF_ERROR(json.Finish());
  return WriteFile(file_, text.bytes());
}

}  // namespace perfkit::pgo
