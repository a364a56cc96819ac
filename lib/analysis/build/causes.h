// Ties the crates that changed to the rows that did.
#pragma once

#include "analysis/build/changes.h"

namespace perfkit {

// Fills in each crate's `label` and `causes`, and each row's `parts`. Rows are then named as people
// write them.
void AddCauses(const ComparedSide& base, const ComparedSide& change, BuildChanges& changes);

}  // namespace perfkit
