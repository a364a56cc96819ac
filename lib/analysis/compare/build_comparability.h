// Whether two sides of a diff hold the same work, recorded in the same way.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

// Each reason why the sides' totals may differ other than by the change. Neither side is empty.
// `removed` names the crates that the change may lack.
Diagnostics ReasonsForDoubt(std::span<const Summary> base, std::span<const Summary> change,
                            const std::vector<std::string>& removed);

}  // namespace perfkit
