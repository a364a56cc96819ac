#include <string>

#include "base/text/text.h"
#include "parsers/cxx/command.h"
#include "parsers/cxx/layout.h"
#include "parsers/cxx/scan.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;

cxx::ToolCall CallIn(std::string_view command) {
  return cxx::ToolCall::In(cxx::WordsOf(command)).value_or(cxx::ToolCall());
}

TEST(CxxCommand, FindsTheCompilerBehindLaunchersAndOtherCommands) {
  const cxx::ToolCall call = CallIn(
      R"(: && CC=gcc ccache /usr/bin/x86_64-linux-gnu-g++-12 -O2 -DA="b.c" -include p.h -MD -o 'a b.o' -c a\ b.cc&&ar x)");
  EXPECT_THAT(call.sources, ElementsAre("a b.cc"));
  EXPECT_EQ(call.depfile, "a b.d");
  EXPECT_EQ(call.settings.at(cxx::kOptimizationSetting), "-O2");
  EXPECT_THAT(call.Traces(), ElementsAre("a b.json"));
  EXPECT_EQ(CallIn("rm -f x && llvm-ar-22 qc lib/liba.a a.o").output, "lib/liba.a");
  EXPECT_THAT(CallIn(R"(C:\LLVM\bin\clang-cl.exe /Foobj\a.obj /c C:\src\a.cpp)").Traces(),
              ElementsAre("obj/a.json"));
  EXPECT_THAT(CallIn("clang a.o -Wl,-z,now,--time-trace=t -o p").Traces(), testing::Contains("t"));
  EXPECT_EQ(CallIn("python3 gen.py -c a.c -o a.h").output, "");
}

TEST(CxxCommand, ReadsDepfiles) {
  EXPECT_THAT(cxx::InputsInDepfile("C:/a.o: a\\ b.c \\\r\n C:/x$$.h\r\n\r\nC:/x$$.h:\r\n"),
              ElementsAre("a b.c", "C:/x$.h"));
}

SourceFile Scanned(std::string_view text, bool is_own) {
  SourceFile file{.is_own = is_own};
  cxx::Scan(text, file);
  return file;
}

TEST(CxxScan, FindsIncludesButNotInCommentsOrStrings) {
  std::string found;
  const SourceFile file = Scanned(
      "\xEF\xBB\xBF#include <a>\r\n/*\n#include <no>\n*/ # include \"b c.h\" // IWYU pragma: keep\n"
      "auto s = R\"x(\n#include <no>\n)x\"; int n = 1'000;\n#include MACRO\n#error it's\n"
      "struct S {\n#include \"fields.def\"\n};\n#include_next <d>",
      /*is_own=*/true);
  for (const SourceFile::Include& include : file.includes)
    found += Cat(include.spelled, include.line, include.must_stay ? "! " : " ");
  EXPECT_EQ(found, "<a>1 \"b c.h\"4! \"fields.def\"11! <d>13 ");
}

TEST(CxxScan, TellsWhatALibraryDefinesFromWhatItOnlyDeclares) {
  std::string found;
  for (const auto& [name, definition] : Scanned(R"(
#define MACRO 1
extern "C" { int puts(const char* text); }
namespace std VISIBLE(default) {
  class forward;
  template <class T, class U = other<T>> class basic_file final : public base { int member; };
  template <> struct hash<file> {};
  using alias = target;
#if NEW
  inline int body(int parameter) {
#else
  inline int body(long parameter) {
#endif
    int local;
  }
  enum { kOne, kTwo = 2 };
}
int last;)",
                                                /*is_own=*/false)
                                            .definitions) {
    found += Cat(name, static_cast<int>(definition.provision), " ");
  }
  EXPECT_EQ(
      found,
      "::alias1 ::basic_file2 ::body1 ::file2 ::forward0 ::kOne1 ::kTwo1 MACRO1 last1 puts0 ");
}

TEST(CxxScan, WhatNobodyNamesStandsForItsTypesOrItsSuffix) {
  std::string found;
  const SourceFile file = Scanned(R"(
std::ostream& operator<<(std::ostream& out, const geo::Point& point);
template <> struct std::hash<Key> {};
Length operator""_km(unsigned long long);
auto a = 10ms + "text"s;)",
                                  /*is_own=*/true);
  for (const auto& [name, definition] : file.definitions) found += Cat(name, " ");
  EXPECT_EQ(found, R"(""_km Key Point a )");
  EXPECT_TRUE(file.mentions.contains(R"(""ms)") && file.mentions.contains(R"(""s)"));
}

TEST(CxxScan, TellsWhatMayRunAtAProgramsStart) {
  for (const char* text : {"static Registrar r(\"a\");", "inline const bool ok = Add();",
                           "static Registrar r{1};", "static Init init;", "REGISTER(a);"}) {
    EXPECT_TRUE(Scanned(text, /*is_own=*/true).may_run_at_start) << text;
  }
  for (const char* text : {"static const int kOne = 1;", "inline constexpr int kTwo = F();",
                           "inline int Get() { static Init init; }", "int Get();",
                           "inline namespace v1 { struct S {}; }"}) {
    EXPECT_FALSE(Scanned(text, /*is_own=*/true).may_run_at_start) << text;
  }
}

TEST(CxxLayout, OnlyCMakesOwnFolderIsOfItsProbeForTheCompiler) {
  EXPECT_TRUE(cxx::IsOfProbe("CMakeFiles/3.25.1/CompilerIdCXX/a.json"));
  EXPECT_FALSE(cxx::IsOfProbe("src/CompilerIdentity.o"));
  EXPECT_FALSE(cxx::IsOfProbe("CMakeFiles/app.dir/CompilerIdentity.c.o"));
}

TEST(CxxScan, OnlySomeMentionsMayMeanALibrarysName) {
  const SourceFile file = Scanned("int count = x.size() + std::max(sort(v));", /*is_own=*/true);
  EXPECT_TRUE(file.mentions.contains("::max") && file.mentions.contains("::sort"));
  EXPECT_FALSE(file.mentions.contains("::count") || file.mentions.contains("size"));
  EXPECT_TRUE(
      Scanned("using namespace std; regex r;", /*is_own=*/true).mentions.contains("::regex"));
}

}  // namespace
}  // namespace perfkit::test
