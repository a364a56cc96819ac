// Printing a result in the form that the user asked for.
#pragma once

#include <functional>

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
  // The same where CSV has more columns than the document for people.
  void Print(Console& console, const std::function<Table()>& to_table,
             const std::function<Document()>& describe, const Writer& write_json) const;

 private:
  Format format_ = Format::kText;
};

}  // namespace perfkit::cli
