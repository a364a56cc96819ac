#include "parsers/cxx/layout.h"

#include <algorithm>
#include <array>

#include "base/text/path_text.h"
#include "base/text/text.h"

namespace perfkit::cxx {
namespace {

template <size_t kCount>
bool HasAny(std::string_view path, const std::array<std::string_view, kCount>& parts) {
  const std::string whole = Cat("/", path, "/");
  return std::ranges::any_of(parts,
                             [&](auto part) { return whole.find(part) != std::string::npos; });
}

}  // namespace

ObjectPlace PlaceOfObject(std::string_view path) {
  for (std::string_view folder = FolderNameOf(path); folder.size() > 1;
       folder = FolderNameOf(folder)) {
    const bool is_cmakes =
        folder.ends_with(".dir") && FileNameOf(FolderNameOf(folder)) == "CMakeFiles";
    if (is_cmakes || folder.ends_with(".p")) {
      return {std::string(WithoutExtension(FileNameOf(folder))),
              std::string(RelativeIfInside(folder, path))};
    }
  }
  return {.name = std::string(FileNameOf(path))};
}

bool IsOfProbe(std::string_view path) {
  // CMake has these in a folder that is named for its version.
  const size_t at = path.find("/CompilerId");
  if (at != std::string_view::npos && FolderNameOf(path.substr(0, at)).ends_with("CMakeFiles") &&
      !path.substr(0, at).ends_with(".dir")) {
    return true;
  }
  return HasAny(path, std::to_array<std::string_view>({"/CMakeTmp/", "/CMakeScratch/",
                                                       "/_CMakeLTOTest-", "/meson-private/",
                                                       "/conftest/", "/conftest.", "/conftest-"}));
}

bool IsVendored(std::string_view path) {
  return HasAny(Lowercase(path),
                std::to_array<std::string_view>({"/third_party/", "/third-party/", "/thirdparty/",
                                                 "/3rdparty/", "/vendor/", "/extern/", "/external/",
                                                 "/subprojects/", "/_deps/", "/vcpkg_installed/"}));
}

}  // namespace perfkit::cxx
