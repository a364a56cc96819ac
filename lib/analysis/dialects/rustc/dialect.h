// rustc's dialect. Each of its parts is defined in the file of that name.
#pragma once

#include "analysis/dialects/dialect.h"

namespace perfkit::rustc {

extern const Dialect kDialect;
extern const CrateRules kCrates;
extern const ItemRules kItems;

void Advise(const BuildEvidence& evidence, const Propose& propose);

}  // namespace perfkit::rustc
