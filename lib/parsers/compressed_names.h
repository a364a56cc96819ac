// The names that files get when they are compressed.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "base/io/files.h"
#include "base/text/text.h"

namespace perfkit {

inline constexpr auto kCompressedEndings =
    std::to_array<std::string_view>({".sz", ".zst", ".gz", ".xz"});

// `path`, or else that with one of the endings, if there is such a file.
inline std::optional<std::filesystem::path> FindMaybeCompressed(const std::filesystem::path& path) {
  if (Exists(path)) return path;
  for (const std::string_view ending : kCompressedEndings) {
    if (std::filesystem::path packed = Cat(path, ending); Exists(packed)) return packed;
  }
  return std::nullopt;
}

inline std::string_view WithoutCompression(std::string_view path) {
  for (const std::string_view ending : kCompressedEndings) {
    if (path.ends_with(ending)) return path.substr(0, path.size() - ending.size());
  }
  return path;
}

}  // namespace perfkit
