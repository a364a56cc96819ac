#include "output.h"

#include "failure.h"

namespace perfkit::cli {

void FormatFlags::Declare(Arguments& arguments) {
  arguments.Choice("--format", format_,
                   {{"text", Format::kText},
                    {"markdown", Format::kMarkdown},
                    {"csv", Format::kCsv},
                    {"json", Format::kJson}},
                   "How to print the result");
  arguments.Flag("--json", [this] { format_ = Format::kJson; }, "Short for --format json");
}

void FormatFlags::Print(Console& console, const std::function<Document()>& describe,
                        const Writer& write_json) const {
  Must(format_ == Format::kJson
           ? write_json(console.out())
           : WriteDocument(describe(), Console::PrintOptionsFor(format_), console.out()));
}

void FormatFlags::Print(Console& console, const std::function<Table()>& to_table,
                        const std::function<Document()>& describe, const Writer& write_json) const {
  Print(
      console, [&] { return format_ == Format::kCsv ? Document{{to_table()}} : describe(); },
      write_json);
}

}  // namespace perfkit::cli
