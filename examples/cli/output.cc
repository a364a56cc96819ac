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

void FormatFlags::Print(Console& console, const Result& result) const {
  Must(result.Write(Console::PrintOptionsFor(format_), console.out()));
}

}  // namespace perfkit::cli
