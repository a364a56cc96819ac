// Reading and printing simulated counts, for the commands that share that.
#pragma once

#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "output.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/base/read_options.h"

namespace perfkit::cli {

// Each name is a run's folder, another folder, a file, an object's URL or "-". Throws Failure.
CostProfile ReadCosts(std::vector<std::string> names, const ReadOptions& options);

// --event, --top, --inclusive, --format and --json.
struct CostViewFlags {
  void Declare(Arguments& arguments);
  void Print(Console& console, CostProfile profile) const;

  CostView view;
  FormatFlags format;
};

}  // namespace perfkit::cli
