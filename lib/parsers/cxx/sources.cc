#include "parsers/cxx/sources.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "parsers/cxx/build_files.h"
#include "parsers/cxx/command.h"
#include "parsers/cxx/scan.h"

namespace perfkit::cxx {
namespace {

// The compilers' search paths are not known, but the files that they found are. A folder is taken
// to be on the path if some include can mean no file outside it.
class IncludeResolver {
 public:
  explicit IncludeResolver(std::vector<SourceFile>& files) : files_(&files) {
    for (uint32_t file = 0; file < files.size(); ++file)
      by_name_.emplace(FileNameOf(files[file].path), file);
  }

  void Resolve() {
    for (const bool is_last_pass : {false, true}) {
      for (SourceFile& file : *files_) {
        for (SourceFile::Include& include : file.includes) Resolve(file, include, is_last_pass);
      }
    }
  }

 private:
  void Resolve(const SourceFile& includer, SourceFile::Include& include, bool is_last_pass) {
    const std::string name = NormalPath(include.spelled.substr(1, include.spelled.size() - 2));
    const std::string beside = PathFrom(FolderNameOf(includer.path), name);
    std::string_view ending = name;
    while (ending.starts_with("../")) ending.remove_prefix(3);

    std::map<uint32_t, std::string_view> folders;
    const auto [first, last] = by_name_.equal_range(FileNameOf(name));
    for (auto each = first; each != last; ++each) {
      const std::string_view path = (*files_)[each->second].path;
      if (path == includer.path) continue;
      if (path == beside && (include.spelled[0] == '"' || IsAbsolutePath(name))) {
        include.files = {each->second};
        return;
      }
      if (path.ends_with(Cat("/", ending)))
        folders[each->second] = path.substr(0, path.size() - ending.size());
    }
    if (folders.size() == 1) searched_.insert(folders.begin()->second);
    if (!is_last_pass) return;
    const auto is_searched = [&](const auto& each) { return searched_.contains(each.second); };
    if (std::ranges::any_of(folders, is_searched)) std::erase_if(folders, std::not_fn(is_searched));
    for (const auto& [file, folder] : folders) include.files.push_back(file);
  }

  std::vector<SourceFile>* files_;
  std::multimap<std::string_view, uint32_t> by_name_;
  std::set<std::string_view> searched_;
};

void KeepSharedNames(std::vector<SourceFile>& files) {
  absl::flat_hash_set<std::string> mentioned;
  absl::flat_hash_set<std::string> defined;
  for (const SourceFile& file : files) {
    for (const auto& [name, line] : file.mentions) mentioned.insert(name);
    for (const auto& [name, definition] : file.definitions) defined.insert(name);
  }
  for (SourceFile& file : files) {
    std::erase_if(file.mentions, [&](auto& each) { return !defined.contains(each.first); });
    std::erase_if(file.definitions, [&](auto& each) { return !mentioned.contains(each.first); });
  }
}

// An own header that tests another's macro is taken to include that one.
void FindConfigurers(const std::vector<Macros>& macros, std::vector<SourceFile>& files) {
  std::multimap<std::string_view, uint32_t> definers;
  for (uint32_t file = 0; file < files.size(); ++file) {
    for (const std::string& name : macros[file].defined) definers.emplace(name, file);
  }
  for (uint32_t file = 0; file < files.size(); ++file) {
    std::set<uint32_t> found;
    for (const std::string& name : macros[file].tested) {
      for (auto [each, last] = definers.equal_range(name); each != last; ++each) {
        if (!files[file].is_own || !IsHeader(files[each->second].path)) found.insert(each->second);
      }
    }
    found.erase(file);
    files[file].configured_by.assign(found.begin(), found.end());
  }
}

}  // namespace

absl::Status ScanSources(RecordedBuild& build, const Monitor& monitor) {
  constexpr uint64_t kLargestFile = uint64_t{32} << 20;
  std::vector<Macros> macros(build.files.size());
  for (size_t index = 0; index < build.files.size(); ++index) {
    RETURN_IF_ERROR(monitor.Report("reading sources", index, build.files.size()));
    SourceFile& file = build.files[index];
    if (!IsRegularFile(file.path)) continue;
    const absl::StatusOr<SharedSource> source = OpenFile(file.path);
    const absl::StatusOr<std::string> text =
        source.ok() ? ReadText(**source, {.document_bytes = kLargestFile}) : source.status();
    if (text.ok()) macros[index] = Scan(*text, file);
  }
  FindConfigurers(macros, build.files);
  KeepSharedNames(build.files);
  IncludeResolver(build.files).Resolve();
  LocateInBuildFiles(build);
  return absl::OkStatus();
}

}  // namespace perfkit::cxx
