#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "base/text/text.h"
#include "parsers/rust/mentions.h"
#include "parsers/rust/outline.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using Files = std::map<std::string, std::string>;

std::string Shown(const std::vector<SourceItem>& items) {
  std::string text;
  for (const SourceItem& item : items) {
    constexpr std::array kMarks = {"", "impl ", "#impl ", "!", "+"};
    text += Cat(text.empty() ? "" : ", ", kMarks.at(static_cast<size_t>(item.kind)), item.trait,
                item.trait.empty() ? "" : " for ", item.name, "@",
                item.location.substr(item.location.starts_with("lib.rs:") ? 7 : 0));
    if (!item.children.empty()) text += Cat(" {", Shown(item.children), "}");
  }
  return text;
}

std::string OutlineOf(const std::string& root, Files files = {}) {
  files["lib.rs"] = root;
  return Shown(
      rust::Outline({"lib.rs", [&](const std::filesystem::path& file) { return files[file]; },
                     [](std::string_view condition) { return condition == "on"; }}));
}

TEST(RustOutline, FindsEachKindOfItem) {
  EXPECT_EQ(OutlineOf("use a::{b, c};\n"
                      "pub(crate) const unsafe extern \"C\" fn f<T: Fn() -> u8>(x: [u8; 2]) {}\n"
                      "static mut S: A = A { x: 1 }; const _: () = ();\n"
                      "pub trait T { type U; fn m(&self) -> impl Sized; }\n"
                      "struct Unit; union V { a: u8 } fn r#match() {}\n"
                      "macro_rules! m { () => { fn hidden() {} } } path::m!(fn x() {});"),
            "f@2, S@3, _@3, T@4 {U@4, m@4}, Unit@5, V@5, match@5, !m@6");
}

TEST(RustOutline, NamesAnImplByItsTypeAndTrait) {
  EXPECT_EQ(OutlineOf("impl<'a, T: Into<Vec<u8>>> fmt::Debug for &'a mut a::B<T> where T: X {}\n"
                      "#[allow(x)] impl dyn A { fn f() {} }\n"
                      "#[async_trait] unsafe impl<F: Fn() -> u8> Send for [u8] {}"),
            "impl Debug for &mut B@1, impl dyn A@2 {f@2}, #impl Send for [u8]@3");
}

TEST(RustOutline, FollowsConditionsAndDerives) {
  EXPECT_EQ(
      OutlineOf("#[cfg(off)] fn a() { fn inner() {} }\n"
                "#[cfg(on)] #[derive(Clone,\n serde::Serialize,)] #[cfg_attr(off, derive(Debug))]\n"
                "#[cfg_attr(on, derive(Hash))] enum E { A }"),
      "E@4 {+Clone@2, +Serialize@3, +Hash@4}");
}

TEST(RustOutline, FindsItemsInBodiesButNoTypesOrMacros) {
  EXPECT_EQ(OutlineOf("fn f() { let p: *const u8 = g(|| { 1 }); println!(\"\");\n"
                      "if !x { struct S; } impl S {} }"),
            "f@1 {S@2, impl S@2}");
}

TEST(RustOutline, TextInCommentsAndLiteralsIsNoCode) {
  const std::string source =
      "\xEF\xBB\xBF// fn a() {\r\n/* /* fn b */ { */ const C: char = '{';\r\n"
      "const D: &'static str = r##\"\"# fn c {\r\n\"##; const E: [char; 2] = ['\\'', '\"'];\r\n"
      "const F: &str = \"\\\" fn d {\"; fn last<'a>() {}";
  EXPECT_EQ(OutlineOf(source), "C@2, D@3, E@4, F@5, last@5");
}

TEST(RustOutline, ReadsModulesFromTheirFiles) {
  const Files files = {{"a.rs", "mod b;"},
                       {"a/b/mod.rs", "fn f() {}"},
                       {"c/d.rs", "fn g() {}"},
                       {"far/e.rs", "mod h;"},
                       {"far/h.rs", "#[path = \"e.rs\"] mod again;"}};
  EXPECT_EQ(OutlineOf("mod a; mod c { mod d; } #[path = \"far/e.rs\"] mod e; mod absent;", files),
            "a@1 {b@a.rs:1 {f@a/b/mod.rs:1}}, c@1 {d@1 {g@c/d.rs:1}}, "
            "e@1 {h@far/e.rs:1 {again@far/h.rs:1}}, absent@1");
}

TEST(RustOutline, StopsAtItsDepth) {
  std::string source;
  for (int depth = 0; depth < 100'000; ++depth) source += "mod m {";
  EXPECT_EQ(std::ranges::count(OutlineOf(source), '@'), kDeepestOutline);
}

TEST(RustMentions, AreItsPathsAndTheNamesThatTheyImport) {
  const auto [found, methods] = rust::MentionsIn(
      "// serde::Nothing\nuse serde::{de::{self, Visitor}, Serialize as S};\nuse ::toml;\n"
      "#[derive(S)] struct A; fn f(toml: u8) { a::serde::g().S(); ::serde::h::<dyn Visitor>(); }");
  EXPECT_EQ(found.at("serde").first_line, 2);
  EXPECT_EQ(found.at("serde").count, 4);
  EXPECT_FALSE(found.at("serde").has_uncounted);
  EXPECT_THAT(found.at("serde").named, testing::IsSupersetOf({"Serialize", "Visitor", "de", "h"}));
  EXPECT_EQ(found.at("toml").count, 1);
  EXPECT_THAT(methods, testing::ElementsAre("S"));
}

TEST(RustMentions, SomeImportsHideTheirUses) {
  for (const char* source : {"use a::*;", "use a::{b, c::*};", "pub use a::B;",
                             "pub(crate) use a::B;", "#[macro_use] extern crate a;"}) {
    EXPECT_TRUE(rust::MentionsIn(source).crates.at("a").has_uncounted) << source;
  }
}

TEST(RustMentions, AnExampleInTheDocumentationIsCode) {
  const std::string text =
      rust::DocumentationOf("fn f() { b::g() }\n  /// It's \"a::B\n//! c::d();");
  const auto found = rust::MentionsIn(text).crates;
  EXPECT_EQ(found.at("c").first_line, 3);
  EXPECT_FALSE(found.contains("b"));
}

TEST(RustMentions, AFeatureGuardsThePublicItemAfterIt) {
  const auto found = rust::NamesByFeature(
      "#[cfg(all(unix, feature = \"parse\"))] #[doc(inline)] pub use crate::de::{from_str, Error};"
      "#[cfg(feature = \"fast\")] pub const unsafe fn go<T>() {} pub struct Always;"
      "#[cfg(feature = \"inner\")] mod private; #[cfg(feature = \"fast\")] fn method();");
  EXPECT_THAT(found.at("parse"), testing::ElementsAre("Error", "de", "from_str"));
  EXPECT_THAT(found.at("fast"), testing::ElementsAre("go", "method"));
  EXPECT_THAT(found.at("inner"), testing::IsEmpty());
}

}  // namespace
}  // namespace perfkit::test
