// What Rust's users can do about a slow build. docs/explain.md lists each finding and its estimate.
#pragma once

#include "analysis/dialects/advice.h"

namespace perfkit::rustc {

void AdviseOnScripts(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnDependencies(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnCode(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnStructure(const BuildEvidence& evidence, const Propose& propose);
void AdviseOnSettings(const BuildEvidence& evidence, const Propose& propose);

// Whether the compiler is known to have done without the crate that `user` was given.
bool IsUnused(const BuildEvidence& evidence, size_t user, const RecordedStep::Need& need);

}  // namespace perfkit::rustc
