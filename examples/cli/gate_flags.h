// The flags that every comparison with a gate takes, and the exit status that follows from them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "failure.h"
#include "perfkit/analysis/gate.h"

namespace perfkit::cli {

// Tells of each gate that did not pass.
ExitStatus ExitStatusFor(Console& console, std::span<const GateResult> results);

class GateFlags {
 public:
  // For the help: `measures` says what a gate can limit, and `part` what a change can remove.
  void Declare(Arguments& arguments, const std::string& measures, const std::string& part);

  const std::vector<Gate>& gates() const { return gates_; }
  const std::vector<std::string>& removed() const { return removed_; }

  // As ExitStatusFor. Throws Failure if a required verdict is lacking.
  ExitStatus Conclude(Console& console, std::span<const GateResult> results) const;

 private:
  std::vector<Gate> gates_;
  std::vector<std::string> removed_;
  bool require_verdict_ = false;
};

}  // namespace perfkit::cli
