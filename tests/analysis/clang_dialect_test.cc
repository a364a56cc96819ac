#include <random>
#include <set>

#include "analysis/dialects/clang/advice/include_graph.h"
#include "analysis/dialects/clang/names.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

NamedItem ItemOf(std::string_view name) {
  return clang::ItemNamed(clang::Demangled(name)).value_or(NamedItem());
}

TEST(ClangNames, BothSpellingsGiveOneFamily) {
  const std::vector<std::pair<std::string, std::string>> families = {
      {"std::vector<std::pair<int, void (*)(int)>>::~vector", "std::vector::~vector"},
      {"_ZNSt6vectorIiSaIiEED2Ev", "std::vector::~vector"},
      {"_ZNKSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strEv",
       "std::basic_stringbuf::str"},
      {"_ZN4shop5TableB5cxx11ESt6vectorINS_4ItemESaIS1_EE.cold", "shop::Table"},
      {"_ZN4shoplsImEERSoS1_RKNS_4CellIT_EE", "shop::operator<<"},
      {"shop::operator<<<unsigned long>", "shop::operator<<"},
      {"shop::operator<<int>", "shop::operator<"},
      {"Box<int>::operator->", "Box::operator->"},
      {"Box<Size<(1 > 2)>>::operator bool", "Box::operator bool"},
      {"f(int)::(anonymous class)::operator()<int>", "f"},
      {"_ZZ4mainENK3$_0clEv", "main"},
      {"_ZN12_GLOBAL__N_14HelpEv", "(anonymous namespace)::Help"},
      {"_ZThn8_N1A1fEv", "A::f"},
      // clang 18 and later mangle constraints, and the types of template parameters.
      {"_ZN1n3BoxIiE3getITk5SmallcEEvT_", "n::Box::get"},
      {"_Z1fIiTnNSt9enable_ifIXgtstT_Li1EEiE4typeELi0EEvS1_", "f"},
      {"?size@Table@shop@@QEBA_KXZ", "shop::Table::size"},
      {"__Z1fv", "f"},
      {"main", "main"},
  };
  for (const auto& [name, family] : families) EXPECT_EQ(ItemOf(name).family, family) << name;
  EXPECT_EQ(ItemOf("n::Table<int>::Row::size").instance, "n::Table<int>");
  EXPECT_EQ(ItemOf("n::Table::size").instance, "");
}

// The time of the files that the source reaches without one line.
double TimeReached(const std::vector<SourceFile>& files, const SourceFile::Include* without) {
  std::set<uint32_t> seen;
  double time = 0;
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const uint32_t file = pending.back();
    pending.pop_back();
    if (!seen.insert(file).second) continue;
    time += file;
    for (const SourceFile::Include& include : files[file].includes) {
      if (&include != without) pending.push_back(include.files.front());
    }
  }
  return time;
}

TEST(IncludeGraph, ALineIsChargedForWhatItsRemovalWouldSave) {
  std::mt19937 random(16);
  for (int round = 0; round < 200; ++round) {
    const auto count = static_cast<uint32_t>(2 + (random() % 12));
    BuildEvidence evidence{
        .build = {.steps = {{.source = 0}}}, .graph = {.steps = {{}}}, .steps = {{}}};
    std::vector<SourceFile>& files = evidence.build.files;
    files.assign(count, {.is_own = true, .is_scanned = true});
    for (uint32_t file = 1; file < count; ++file) {
      evidence.build.steps[0].headers.push_back(file);
      evidence.steps[0].header_times.emplace_back(file, file);
      files[random() % file].includes.push_back({.files = {file}});
      if (random() % 2 == 0) files[random() % count].includes.push_back({.files = {file}});
    }
    const auto graph = clang::IncludeGraph::Of(evidence, 0).value_or(clang::IncludeGraph());
    ASSERT_GT(graph.nodes().size(), count);
    for (const clang::IncludeGraph::Node& node : graph.nodes()) {
      if (!node.include) continue;
      ASSERT_EQ(node.gated_time, TimeReached(files, nullptr) -
                                     TimeReached(files, &files[node.file].includes[*node.include]));
    }
  }
}

}  // namespace
}  // namespace perfkit::test
