// The options that summarize, diff and aggregate share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "input.h"
#include "output.h"
#include "perfkit/analysis/summarize.h"

namespace perfkit::cli {

class SummaryFlags {
 public:
  void Declare(Arguments& arguments);

  // The sum of all the inputs.
  Summary Summarize(const std::vector<std::string>& inputs, const Console& console) const;
  // Each input is one run, or a folder of repeated runs.
  std::vector<Summary> SummarizeRuns(const std::vector<std::string>& inputs,
                                     const Console& console) const;

  bool has_top() const { return top_.has_value(); }
  // How many rows to show, or 0 for all: what was asked, else a screenful for people.
  size_t top() const;

  // CSV gets every column, which the document for people does not have.
  void Print(Console& console, const std::function<Table()>& to_table,
             const std::function<Document()>& describe, const Writer& write_json) const;

 private:
  SummarizeOptions Options(const Console& console) const;

  SummarizeOptions options_;
  std::optional<size_t> top_;
  FormatFlags format_;
  ReadFlags read_;
};

}  // namespace perfkit::cli
