// The dialect of clang and lld. Each of its parts is defined in the file of that name.
#pragma once

#include "analysis/dialects/dialect.h"

namespace perfkit::clang {

extern const Dialect kDialect;
extern const CrateRules kFiles;
extern const SubjectRules kSubjects;

void Advise(const BuildEvidence& evidence, const Propose& propose);

}  // namespace perfkit::clang
