// Works out which crate a profile is of.
#pragma once

#include <optional>
#include <string_view>

#include "perfkit/model/crate.h"
#include "perfkit/model/metadata.h"

namespace perfkit {

// A profile holds rustc's command line, but not the package or its version. Those come from the
// folder PACKAGE@VERSION that `perfkit record` puts it in, or else from the path of the sources.
Crate IdentifyCrate(std::string_view profile_name, const std::optional<Metadata>& metadata);

}  // namespace perfkit
