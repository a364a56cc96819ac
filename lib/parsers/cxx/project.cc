#include "parsers/cxx/project.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/text/path_text.h"
#include "base/text/text.h"
#include "parsers/cxx/layout.h"

namespace perfkit::cxx {
namespace {

std::string RootOfCMake(const std::string& build_folder) {
  constexpr std::string_view kKey = "\nCMAKE_HOME_DIRECTORY:INTERNAL=";
  const std::string cache = ReadFile(Cat(build_folder, "/CMakeCache.txt")).value_or("");
  const size_t found = cache.find(kKey);
  if (found == std::string::npos) return "";
  const std::string_view rest = std::string_view(cache).substr(found + kKey.size());
  return NormalPath(rest.substr(0, rest.find_first_of("\r\n")));
}

std::string RootOfBuildFiles(const Tasks& tasks) {
  std::string_view root;
  for (const uint32_t file : tasks.build_files) {
    const std::string_view path = tasks.files[file];
    const bool describes =
        FileNameOf(path) == "CMakeLists.txt" || FileNameOf(path) == "meson.build";
    if (describes && (root.empty() || IsInside(FolderNameOf(path), root)))
      root = FolderNameOf(path);
  }
  return std::string(root);
}

// The folder above the build's and all its sources. A source that has nothing in common with the
// rest is someone else's.
std::string RootOfSources(const Tasks& tasks) {
  std::string root = tasks.folder;
  bool holds_source = false;
  for (const Task& task : tasks.all) {
    const std::optional<ToolCall> call = ToolCall::In(task.words);
    if (!call || call->sources.empty()) continue;
    const std::string source = PathFrom(task.step.directory, call->sources.front());
    std::string_view common = root;
    while (common.size() > 1 && !IsInside(common, source)) common = FolderNameOf(common);
    if (common.size() > 1 || !holds_source)
      root = std::string(common.size() > 1 ? common : FolderNameOf(source));
    holds_source = true;
  }
  return root;
}

}  // namespace

Project Project::Of(const Tasks& tasks) {
  std::string root = RootOfBuildFiles(tasks);
  if (root.empty()) root = RootOfCMake(tasks.folder);
  if (root.empty()) root = RootOfSources(tasks);
  return {root, tasks.folder};
}

bool Project::Owns(std::string_view path) const {
  return (IsInside(root, path) || IsInside(build_folder, path)) && !IsVendored(NameOf(path));
}

std::string_view Project::NameOf(std::string_view path) const {
  const bool is_generated = IsInside(build_folder, path) && !IsInside(build_folder, root);
  return RelativeIfInside(is_generated ? build_folder : root, path);
}

}  // namespace perfkit::cxx
