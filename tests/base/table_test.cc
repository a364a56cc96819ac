#include "perfkit/base/table.h"

#include "base/table/builder.h"
#include "perfkit/base/document.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

Table Sample(const std::string& first_label = "a|b") {
  TableBuilder table({{"label", "Label"},
                      {"time", "Time", Measure::kNanoseconds},
                      {"change", "Change", Measure::kPercent, true}});
  table.AddRow({first_label, 1'500'000'000, 2.5});
  table.AddRow({"=sum", 1234, -10.0});
  table.AddRow({"x\ny", 7});
  return std::move(table).Finish();
}

std::string Printed(const Document& document, const PrintOptions& options) {
  StringSink sink;
  EXPECT_OK(WriteDocument(document, options, sink));
  return sink.Take();
}

TEST(Table, TextAlignsNumbersAndTheirUnits) {
  EXPECT_EQ(Printed({{Sample()}}, {}),
            "Label     Time   Change\n"
            "a|b    1.50 s    +2.50%\n"
            "=sum   1.23 µs  -10.00%\n"
            "x\\ny      7 ns\n");
}

TEST(Table, TextFitsATerminal) {
  const Document document{{Sample(std::string(40, 'a') + std::string(40, 'z'))}};
  EXPECT_THAT(Printed(document, {.width = 50}),
              testing::HasSubstr("\naaaaaaaaaaaaaaaa…zzzzzzzzzzzzzzz  1.50 s    +2.50%\n"));
  EXPECT_THAT(Printed(document, {.width = 40}),
              testing::StartsWith("Label" + std::string(31, ' ') + "Time\n"));
}

TEST(Table, OtherFormatsKeepTextAsText) {
  const Document document{{Document::Heading{"*Big*"}, Sample(), Document::Facts{{"Sum", "3"}}}};
  EXPECT_EQ(Printed(document, {.format = Format::kMarkdown}),
            "### \\*Big\\*\n\n"
            "| Label | Time | Change |\n| :-- | --: | --: |\n"
            "| a\\|b | 1.50 s | +2.50% |\n| =sum | 1.23 µs | -10.00% |\n| x\\\\ny | 7 ns |  |\n\n"
            "- Sum: 3\n");
  EXPECT_EQ(Printed(document, {.format = Format::kCsv}),
            "label,time,change\na|b,1500000000,2.5\n'=sum,1234,-10\n\"x\ny\",7,\n");
  EXPECT_EQ(Printed(document, {.format = Format::kJson}),
            R"([{"label":"a|b","time":1500000000,"change":2.5},
{"label":"=sum","time":1234,"change":-10},
{"label":"x\ny","time":7,"change":null}]
)");
}

}  // namespace
}  // namespace perfkit::test
