// Printing a result in the form that the user asked for.
#pragma once

#include <functional>

#include "arguments.h"
#include "console.h"
#include "perfkit/analysis/result.h"
#include "perfkit/base/sink.h"

namespace perfkit::cli {

using Writer = std::function<absl::Status(Sink&)>;

// --format and --json.
class FormatFlags {
 public:
  void Declare(Arguments& arguments);

  Format format() const { return format_; }

  void Print(Console& console, const Result& result) const;

 private:
  Format format_ = Format::kText;
};

}  // namespace perfkit::cli
