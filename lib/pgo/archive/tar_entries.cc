#include "pgo/archive/tar_entries.h"

#include <archive.h>
#include <archive_entry.h>

#include <cerrno>
#include <clocale>

#include "absl/cleanup/cleanup.h"
#include "base/io/reading.h"
#include "base/shared_library.h"
#include "base/status.h"

namespace perfkit::pgo {
namespace {

constexpr uint64_t kBlock = 512;

struct Libarchive : SharedLibrary {
  Libarchive() : SharedLibrary({"libarchive.so.13"}, "unpacking an archive needs libarchive") {}

  LIBRARY_FUNCTION(archive_entry_hardlink);
  LIBRARY_FUNCTION(archive_entry_mode);
  LIBRARY_FUNCTION(archive_entry_mtime);
  LIBRARY_FUNCTION(archive_entry_pathname);
  LIBRARY_FUNCTION(archive_entry_size);
  LIBRARY_FUNCTION(archive_entry_sparse_count);
  LIBRARY_FUNCTION(archive_entry_symlink);
  LIBRARY_FUNCTION(archive_errno);
  LIBRARY_FUNCTION(archive_filter_bytes);
  LIBRARY_FUNCTION(archive_read_data_skip);
  LIBRARY_FUNCTION(archive_read_free);
  LIBRARY_FUNCTION(archive_read_new);
  LIBRARY_FUNCTION(archive_read_next_header);
  LIBRARY_FUNCTION(archive_read_open2);
  LIBRARY_FUNCTION(archive_read_support_format_tar);

  LIBRARY_FUNCTION(archive_entry_copy_pathname);
  LIBRARY_FUNCTION(archive_entry_free);
  LIBRARY_FUNCTION(archive_entry_new);
  LIBRARY_FUNCTION(archive_entry_set_mode);
  LIBRARY_FUNCTION(archive_entry_set_size);
  LIBRARY_FUNCTION(archive_write_close);
  LIBRARY_FUNCTION(archive_write_data);
  LIBRARY_FUNCTION(archive_write_free);
  LIBRARY_FUNCTION(archive_write_header);
  LIBRARY_FUNCTION(archive_write_new);
  LIBRARY_FUNCTION(archive_write_open);
  LIBRARY_FUNCTION(archive_write_set_format_gnutar);

  // libarchive converts names to the locale's encoding. In this one it leaves their bytes alone.
  locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
};

// Hands libarchive the headers, and lets it skip the files' bytes.
struct Feed {
  static la_ssize_t Read(archive* /*reader*/, void* self, const void** bytes) {
    Feed& feed = *static_cast<Feed*>(self);
    const auto block = feed.blocks.Peek(feed.offset, kBlock);
    feed.status.Update(block.status());
    if (!block.ok()) return ARCHIVE_FATAL;
    feed.is_cut_off = block->size() < kBlock;
    feed.offset += block->size();
    *bytes = block->data();
    return std::ssize(*block);
  }

  static la_int64_t Skip(archive* /*reader*/, void* self, la_int64_t count) {
    static_cast<Feed*>(self)->offset += count;
    return count;
  }

  HeaderReader blocks;
  uint64_t offset = 0;
  bool is_cut_off = false;
  absl::Status status;
};

// libarchive takes a type that it cannot unpack, such as the second half of a split file, for a
// file. So this goes by the `type` in the header.
TarEntry::Kind KindOf(char type, mode_t mode) {
  using enum TarEntry::Kind;
  if (type == '1') return kHardLink;
  if (type == '2') return kSymbolicLink;
  if (type != '\0' && type != '0' && type != '5' && type != '7') return kOther;
  return S_ISDIR(mode) ? kFolder : kFile;
}

absl::Status Damage(const Source& tar, uint64_t offset, bool is_cut_off) {
  if (offset > 0) {
    return AtOffset(tar.name(), offset,
                    DataLoss("the archive is ", is_cut_off ? "cut off" : "damaged"));
  }
  return InFile(tar.name(),
                DataLoss("this is not a whole tar archive; for another file, set unpack = false"));
}

}  // namespace

absl::Status ForEachTarEntry(const Source& tar,
                             const std::function<absl::Status(const TarEntry&)>& visit) {
  ASSIGN_OR_RETURN(const Libarchive* lib, Load<Libarchive>());
  Feed feed{.blocks = HeaderReader(tar)};
  archive* reader = lib->archive_read_new();
  if (reader == nullptr) return SystemError(ENOMEM, "cannot unpack");
  const absl::Cleanup free_reader = [&] { lib->archive_read_free(reader); };
  lib->archive_read_support_format_tar(reader);
  int result = lib->archive_read_open2(reader, &feed, nullptr, Feed::Read, Feed::Skip, nullptr);
  uint64_t start = 0;
  while (result == ARCHIVE_OK) {
    start = lib->archive_filter_bytes(reader, 0);
    archive_entry* header = nullptr;
    const locale_t hosts = uselocale(lib->c_locale);
    result = lib->archive_read_next_header(reader, &header);
    uselocale(hosts);
    // A name that is not ASCII draws this warning. Any other is about damage.
    if (result == ARCHIVE_WARN && lib->archive_errno(reader) == EILSEQ) result = ARCHIVE_OK;
    if (result != ARCHIVE_OK) break;

    const char* hard_link = lib->archive_entry_hardlink(header);
    const char* target = hard_link != nullptr ? hard_link : lib->archive_entry_symlink(header);
    TarEntry entry{
        .name = std::string(absl::NullSafeStringView(lib->archive_entry_pathname(header))),
        .link_target = std::string(absl::NullSafeStringView(target)),
        .mode = lib->archive_entry_mode(header),
        .modified = lib->archive_entry_mtime(header),
        .offset = static_cast<uint64_t>(lib->archive_filter_bytes(reader, 0)),
        .size = static_cast<uint64_t>(lib->archive_entry_size(header))};
    if (lib->archive_entry_sparse_count(header) == 0) {
      constexpr uint64_t kTypeAt = 156;
      char type = 0;
      RETURN_IF_ERROR(ReadInto(tar, entry.offset - kBlock + kTypeAt, {&type, 1}));
      entry.kind = KindOf(type, entry.mode);
      if (entry.size > tar.size() - entry.offset) return Damage(tar, entry.offset - kBlock, true);
    }
    RETURN_IF_ERROR(visit(entry));
    result = lib->archive_read_data_skip(reader);
  }
  RETURN_IF_ERROR(feed.status);
  if (lib->archive_errno(reader) == ENOMEM) return SystemError(ENOMEM, "cannot unpack");
  // libarchive also accepts an archive that just stops after an entry, without its end mark.
  if (result == ARCHIVE_EOF && start + kBlock <= tar.size()) return absl::OkStatus();
  return Damage(tar, start, feed.is_cut_off);
}

absl::Status WriteTar(const std::map<std::string, std::string>& files, Sink& sink) {
  ASSIGN_OR_RETURN(const Libarchive* lib, Load<Libarchive>());
  struct Output {
    Sink* sink;
    absl::Status status;
  } output{&sink};
  const auto write = [](archive* /*writer*/, void* to, const void* bytes,
                        size_t size) -> la_ssize_t {
    Output& out = *static_cast<Output*>(to);
    out.status.Update(out.sink->Write({static_cast<const char*>(bytes), size}));
    return out.status.ok() ? static_cast<la_ssize_t>(size) : -1;
  };
  archive* writer = lib->archive_write_new();
  archive_entry* entry = lib->archive_entry_new();
  const locale_t hosts = uselocale(lib->c_locale);
  const absl::Cleanup clean_up = [&] {
    lib->archive_entry_free(entry);
    lib->archive_write_free(writer);
    uselocale(hosts);
  };
  bool is_sound = writer != nullptr && entry != nullptr &&
                  lib->archive_write_set_format_gnutar(writer) == ARCHIVE_OK &&
                  lib->archive_write_open(writer, &output, nullptr, write, nullptr) == ARCHIVE_OK;
  for (auto file = files.begin(); is_sound && file != files.end(); ++file) {
    const auto& [name, bytes] = *file;
    lib->archive_entry_copy_pathname(entry, name.c_str());
    lib->archive_entry_set_mode(entry, AE_IFREG | 0644);
    lib->archive_entry_set_size(entry, std::ssize(bytes));
    is_sound = lib->archive_write_header(writer, entry) >= ARCHIVE_WARN &&
               lib->archive_write_data(writer, bytes.data(), bytes.size()) == std::ssize(bytes);
  }
  is_sound = is_sound && lib->archive_write_close(writer) == ARCHIVE_OK;
  RETURN_IF_ERROR(output.status);
  return is_sound ? absl::OkStatus() : SystemError(ENOMEM, "cannot write an archive");
}

}  // namespace perfkit::pgo
