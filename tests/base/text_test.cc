#include "base/text/text.h"

#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "perfkit/base/error_location.h"
#include "perfkit/base/limits.h"
#include "perfkit/base/quantity.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

TEST(Quantity, RoundsIntoTheNextUnit) {
  EXPECT_EQ(FormatDuration(999), "999 ns");
  EXPECT_EQ(FormatDuration(999'994), "999.99 µs");
  EXPECT_EQ(FormatDuration(999'999), "1.00 ms");
  EXPECT_EQ(FormatDuration(5'000'000'000'000), "5000.00 s");
  EXPECT_EQ(FormatBytes(1023), "1023 B");
  EXPECT_EQ(FormatBytes(1'048'575), "1.00 MiB");
  EXPECT_EQ(FormatCount(999), "999");
  EXPECT_EQ(FormatCount(UINT64_MAX), "18,446,744,073,709,551,615");
}

TEST(Quantity, ReadsSizesAsPeopleTypeThem) {
  EXPECT_EQ(Ok(ParseSize("500")), 500U);
  EXPECT_EQ(Ok(ParseSize(" 1.5 MB ")), 1'500'000U);
  EXPECT_EQ(Ok(ParseSize("64k")), 64'000U);
  EXPECT_EQ(Ok(ParseSize("2gib")), uint64_t{2} << 30);
  EXPECT_EQ(Ok(ParseSize("18446744073709551615")), UINT64_MAX);
  for (const char* bad : {"", "MB", "-1", "1,5M", "1e3", "3 bits", "99999999T"}) {
    EXPECT_TRUE(Fails(ParseSize(bad), StatusCode::kInvalidArgument, "not a size")) << bad;
  }
}

TEST(Limits, AreSetByName) {
  Limits limits;
  ASSERT_OK(limits.Set("Nesting-Depth = 2k"));
  EXPECT_EQ(limits.nesting_depth, 2000U);
  EXPECT_TRUE(Fails(limits.Set("depth=3"), StatusCode::kInvalidArgument, "nesting_depth"));
  EXPECT_TRUE(Fails(limits.Set("threads"), StatusCode::kInvalidArgument, "NAME=VALUE"));
}

TEST(Utf8, ReplacesEachMaximalInvalidSequenceOnce) {
  EXPECT_EQ(ToValidUtf8("aé€😀"), "aé€😀");
  EXPECT_EQ(ToValidUtf8("a\xF0\x9F\x98z"), "a�z");
  EXPECT_EQ(ToValidUtf8("\xC0\xAF"), "��");
  EXPECT_EQ(ToValidUtf8("\xED\xA0\x80"), "���");
  EXPECT_EQ(ToValidUtf8("\xF4\x90\x80\x80"), "����");
}

TEST(Utf8, ConvertsUtf16OfEitherOrder) {
  using namespace std::string_view_literals;
  EXPECT_EQ(WithoutByteOrderMark(Utf16ToUtf8("\xFF\xFEz\0\x3D\xD8\x00\xDE"sv)), "z😀");
  EXPECT_EQ(WithoutByteOrderMark(Utf16ToUtf8("\xFE\xFF\0z\0\xE9"sv)), "zé");
}

TEST(Utf8, ShortensInTheMiddleByTerminalCells) {
  EXPECT_EQ(ShortenedTo(5, "abcde"), "abcde");
  EXPECT_EQ(ShortenedTo(5, "abcdef"), "ab…ef");
  EXPECT_EQ(ShortenedTo(1, "abcdef"), "…");
  EXPECT_EQ(ShortenedTo(5, "日本語です"), "日…す");
}

TEST(Escape, KeepsTextAsText) {
  std::string json;
  AppendJsonString(json, "\"\\\n\x01\xFF");
  EXPECT_EQ(json, R"("\"\\\n\u0001�")");
  EXPECT_EQ(JsonForScript(R"("</script>]]>&")"), R"("\u003c/script\u003e]]\u003e\u0026")");
  EXPECT_EQ(EscapeMarkup("<a href='x'>\"&\x01"), "&lt;a href=&#39;x&#39;&gt;&quot;&amp;�");
  EXPECT_EQ(EscapeMarkdown("a_b _c_ |<i>@you"), R"(a_b \_c\_ \|\<i\>\@you)");
  EXPECT_EQ(CsvCell("=1+1"), "'=1+1");
  EXPECT_EQ(CsvCell("a,\"b\""), R"("a,""b""")");
  EXPECT_EQ(Printable("a\x1b[2J\n"), R"(a\x1b[2J\n)");
  EXPECT_EQ(ShellWord("plain/word-1"), "plain/word-1");
  EXPECT_EQ(ShellWord("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(ShellWord(""), "''");
}

TEST(ErrorLocation, KeepsTheInnermostPlace) {
  const absl::Status status = Recoverable(InFile("outer", AtOffset("inner", 12, DataLoss("bad"))));
  EXPECT_EQ(status.message(), "inner: offset 12: bad; set `recover` to read what is left");
  EXPECT_EQ(LocationOf(status).path, "inner");
  EXPECT_EQ(LocationOf(status).offset, 12U);
  EXPECT_EQ(LocationOf(status).line, std::nullopt);
  EXPECT_EQ(LocationOf(AtLine("text", 3, DataLoss("bad"))).line, 3U);
}

}  // namespace
}  // namespace perfkit::test
