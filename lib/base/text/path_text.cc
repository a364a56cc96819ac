#include "base/text/path_text.h"

#include <algorithm>

#include "base/text/text.h"

namespace perfkit {
namespace {

bool IsSlash(char byte) { return byte == '/' || byte == '\\'; }

}  // namespace

// std::filesystem's lexically_normal takes twenty times as long, and a trace has a path per event.
std::string NormalPath(std::string_view path) {
  std::string normal;
  normal.reserve(path.size());
  if (!path.empty() && IsSlash(path[0])) normal = path.starts_with("\\\\") ? "//" : "/";
  const size_t root = normal.size();
  size_t kept = root;  // No ".." takes these bytes away.
  for (size_t at = 0; at < path.size();) {
    const size_t end = std::find_if(path.begin() + at, path.end(), IsSlash) - path.begin();
    const std::string_view name = path.substr(at, end - at);
    at = end + 1;
    if (name.empty() || name == ".") continue;
    if (name == ".." && (normal.size() > kept || root > 0)) {
      const size_t slash = normal.rfind('/');
      normal.resize(slash == std::string::npos ? 0 : std::max(slash, root));
      continue;
    }
    if (normal.size() > root) normal += '/';
    normal += name;
    if (name == "..") kept = normal.size();
  }
  return normal.empty() ? "." : normal;
}

bool IsAbsolutePath(std::string_view path) {
  return (!path.empty() && IsSlash(path[0])) ||
         (path.size() > 2 && path[1] == ':' && IsSlash(path[2]));
}

std::string PathFrom(std::string_view folder, std::string_view path) {
  return folder.empty() || IsAbsolutePath(path) ? NormalPath(path)
                                                : NormalPath(Cat(folder, "/", path));
}

std::string_view FileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view FolderNameOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : std::max<size_t>(slash, 1));
}

std::string_view WithoutExtension(std::string_view path) {
  const size_t dot = path.rfind('.');
  return dot > path.size() - FileNameOf(path).size() ? path.substr(0, dot) : path;
}

bool IsInside(std::string_view folder, std::string_view path) {
  return !folder.empty() && path.size() > folder.size() && path.starts_with(folder) &&
         path[folder.size()] == '/';
}

std::string_view RelativeIfInside(std::string_view folder, std::string_view path) {
  return IsInside(folder, path) ? path.substr(folder.size() + 1) : path;
}

}  // namespace perfkit
