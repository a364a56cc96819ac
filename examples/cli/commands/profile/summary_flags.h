// How summarize, diff and aggregate read and group their inputs.
#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "input.h"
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

 private:
  SummarizeOptions Options(const Console& console) const;

  SummarizeOptions options_;
  ReadFlags read_;
};

}  // namespace perfkit::cli
