// Tells why a recording of a build that succeeded holds less than its user expects.
#pragma once

#include <string>
#include <vector>

#include "perfkit/model/diagnostic.h"
#include "record/cargo/calls.h"

namespace perfkit::cargo {

struct WrapperFacts {
  bool was_probed = false;  // cargo does that in every build.
  bool has_users_wrapper = false;
};

Diagnostics Shortfalls(const std::vector<std::string>& command, const std::vector<Call>& calls,
                       WrapperFacts wrapper);

}  // namespace perfkit::cargo
