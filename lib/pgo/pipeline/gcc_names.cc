#include "pgo/pipeline/gcc_names.h"

#include <algorithm>

#include "base/text/text.h"

namespace perfkit::pgo {
namespace {

using Starts = std::vector<std::pair<std::string, std::string>>;

// An object that was named by an absolute path keeps its slashes. Any other has a # for each.
Starts MarksFor(const BuildFolders& folders) {
  Starts starts;
  for (const auto& [folder, mark] :
       {std::pair(folders.out, "@out"), {folders.directory, "@directory"}}) {
    std::string flat = folder / "";
    starts.emplace_back(flat.substr(1), Cat(mark, "/"));
    std::ranges::replace(flat, '/', '#');
    starts.emplace_back(flat, Cat(mark, "#"));
  }
  return starts;
}

GcdaFiles Renamed(GcdaFiles files, const Starts& starts) {
  GcdaFiles renamed;
  for (auto& [name, bytes] : files) {
    const auto start = std::ranges::find_if(
        starts, [&old = name](const auto& each) { return old.starts_with(each.first); });
    renamed[start == starts.end() ? name : start->second + name.substr(start->first.size())] =
        std::move(bytes);
  }
  return renamed;
}

}  // namespace

GcdaFiles WithMarks(GcdaFiles files, const BuildFolders& folders) {
  return Renamed(std::move(files), MarksFor(folders));
}

GcdaFiles WithFolders(GcdaFiles files, const BuildFolders& folders) {
  Starts starts = MarksFor(folders);
  for (auto& [folder, mark] : starts) folder.swap(mark);
  return Renamed(std::move(files), starts);
}

}  // namespace perfkit::pgo
