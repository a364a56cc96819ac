// From whatever measured a commit to figures that a history can keep.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/base/read_options.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/input.h"

namespace perfkit::history {

// What the user says of some results. Any may be empty.
struct Labels {
  std::string name;
  std::string machine;
  std::string toolchain;
  std::vector<std::string> more_is_better;  // Measures, in any letter case.
};

struct Measurement {
  Ledger ledger;                               // Of one run, whose stamp is empty.
  std::map<std::string, std::string> details;  // By Metric::subject, or "" for a lone one.
  Diagnostics diagnostics;
};

// One for each track. Inputs that hold the same series are repeats, and give their median.
absl::StatusOr<std::vector<Measurement>> Measure(const std::vector<Input>& inputs,
                                                 const Labels& labels, const ReadOptions& options);

}  // namespace perfkit::history
