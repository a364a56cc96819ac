#include "parsers/cxx/build_files.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/text/path_text.h"
#include "base/text/text.h"

namespace perfkit::cxx {
namespace {

struct Line {
  std::string location;
  bool declares = false;  // It starts a target or a rule, and does not merely use one.
};

using LinesByWord = std::map<std::string, std::vector<Line>, std::less<>>;

void AddLines(const std::string& root, const std::string& path, LinesByWord& lines) {
  if (!IsRegularFile(path)) return;
  const std::string text = ReadFile(path).value_or("");
  size_t number = 0;
  bool continues_declaration = false;
  for (const absl::string_view piece : absl::StrSplit(text, '\n')) {
    ++number;
    const std::string_view line = ToStd(piece).substr(0, piece.find('#'));
    const std::string lower = Lowercase(line);
    const auto has = [&](const char* word) { return lower.find(word) != std::string::npos; };
    const bool is_rule = !has("(") && has(":") && !has("=") && !has("'") && !line.starts_with('\t');
    const bool opens = has("library(") || has("executable(") || has("output");
    const bool declares = is_rule || opens || continues_declaration;
    continues_declaration = opens && Trimmed(line).ends_with('(');
    const std::string_view names = is_rule ? line.substr(0, line.find(':')) : line;
    for (const absl::string_view word :
         absl::StrSplit(ToAbsl(names), absl::ByAnyChar(" \t\r()[]{}'\",:=/"), absl::SkipEmpty())) {
      std::vector<Line>& known = lines[std::string(word)];
      if (declares || known.empty())
        known.push_back({Cat(RelativeIfInside(root, path), ":", number), declares});
    }
  }
}

LinesByWord LinesOf(const RecordedBuild& build) {
  std::set<std::string_view> folders = {build.root};
  for (const SourceFile& file : build.files) {
    for (auto folder = FolderNameOf(file.path); file.is_own && IsInside(build.root, folder);
         folder = FolderNameOf(folder)) {
      folders.insert(folder);
    }
  }
  // The last three are often generated from the first two.
  LinesByWord lines;
  for (const char* name :
       {"CMakeLists.txt", "meson.build", "Makefile", "GNUmakefile", "build.ninja"}) {
    for (const std::string_view folder : folders)
      AddLines(build.root, Cat(folder, "/", name), lines);
    if (!lines.empty()) break;
  }
  return lines;
}

}  // namespace

void LocateInBuildFiles(RecordedBuild& build) {
  const LinesByWord lines = LinesOf(build);
  for (RecordedStep& step : build.steps) {
    const std::string_view file = FileNameOf(step.name);
    std::string_view target = file.substr(0, file.find('.'));
    if (target.starts_with("lib")) target.remove_prefix(3);
    for (const std::string_view word : {file, target}) {
      const auto found = lines.find(word);
      if (!step.location.empty() || found == lines.end()) continue;
      // The build's folders mirror the project's.
      step.location =
          std::ranges::max(found->second, {}, [&](const Line& line) {
            return std::pair(line.declares, FolderNameOf(line.location) == FolderNameOf(step.name));
          }).location;
    }
  }
}

}  // namespace perfkit::cxx
