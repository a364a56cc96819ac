#include "perfkit/base/document.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/table/layout.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"

namespace perfkit {
namespace {

// Breaks lines at spaces, so that they fit `width` after an indent that the first has already.
std::string Wrapped(const std::string& text, size_t indent, size_t width) {
  if (width <= indent) return text;
  std::string lines;
  size_t column = indent;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    const size_t length = DisplayWidth(ToStd(word));
    const bool is_first = word.data() == text.data();
    if (!is_first && column + 1 + length > width) {
      lines += Cat("\n", std::string(column = indent, ' '));
    } else if (!is_first) {
      lines += ' ';
      ++column;
    }
    lines += ToStd(word);
    column += length;
  }
  return lines;
}

struct BlockPrinter {
  PrintOptions options;

  bool markdown() const { return options.format == Format::kMarkdown; }

  std::string operator()(const Document::Heading& heading) const {
    return markdown() ? Cat("### ", EscapeMarkdown(heading.text), "\n")
                      : Emboldened(Printable(heading.text), options) + "\n";
  }

  std::string operator()(const Document::Paragraph& paragraph) const {
    return (markdown() ? EscapeMarkdown(paragraph.text)
                       : Wrapped(Printable(paragraph.text), 0, options.width)) +
           "\n";
  }

  std::string operator()(const Document::Facts& facts) const {
    size_t widest = 0;
    for (const auto& fact : facts) widest = std::max(widest, DisplayWidth(fact.name));
    std::string text;
    for (const auto& [name, value] : facts) {
      text += markdown() ? Cat("- ", EscapeMarkdown(name), ": ", EscapeMarkdown(value), "\n")
                         : Cat(Printable(name), ":", std::string(widest - DisplayWidth(name), ' '),
                               "  ", Wrapped(Printable(value), widest + 3, options.width), "\n");
    }
    return text;
  }

  std::string operator()(const Table& table) const {
    std::vector<size_t> widths;
    return LayOutTable(table, options, /*with_heading=*/true, widths);
  }
};

}  // namespace

absl::Status WriteDocument(const Document& document, const PrintOptions& options, Sink& sink) {
  if (options.format == Format::kCsv || options.format == Format::kJson) {
    for (const Document::Block& block : document.blocks) {
      if (const auto* table = std::get_if<Table>(&block)) return WriteTable(*table, options, sink);
    }
    return WriteTable({}, options, sink);
  }

  std::string text;
  for (const Document::Block& block : document.blocks) {
    if (!text.empty()) text += '\n';
    text += std::visit(BlockPrinter{options}, block);
  }
  return sink.Write(text);
}

}  // namespace perfkit
