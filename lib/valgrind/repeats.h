// Finds the functions whose counts differ between runs of one command.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/model/costs.h"

namespace perfkit::valgrind {

class Spreads {
 public:
  absl::Status Add(const CostProfile& first, const CostProfile& repeat);

  std::vector<UnstableFunction> Finish() &&;

 private:
  struct Spread {
    size_t event;
    UnstableFunction function;
  };

  std::map<std::pair<std::string, FunctionName>, Spread> spreads_;
};

}  // namespace perfkit::valgrind
