// Sending results where the user asked, in the form that they asked.
#pragma once

#include <functional>
#include <string>

#include "arguments.h"
#include "console.h"
#include "perfkit/base/document.h"
#include "perfkit/base/sink.h"

namespace perfkit::cli {

using Writer = std::function<absl::Status(Sink&)>;

// --format and --json.
class FormatFlags {
 public:
  void Declare(Arguments& arguments);

  Format format() const { return format_; }

  // Prints with `write_json` for JSON, and else the document that `describe` makes.
  void Print(Console& console, const std::function<Document()>& describe,
             const Writer& write_json) const;

 private:
  Format format_ = Format::kText;
};

// Writes the file `path` whole or not at all, or standard output for "-".
void WriteOutput(Console& console, const std::string& path, const Writer& write);

}  // namespace perfkit::cli
