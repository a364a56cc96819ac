// Merges a folder of LLVM's raw profiles into one for -fprofile-use or -Cprofile-use.
//
//   merge_profiles FOLDER OUTPUT.profdata

#include <iostream>

#include "fail.h"
#include "perfkit/pgo/merge.h"

int main(int argc, char** argv) {
  if (argc != 3)
    return Fail(absl::InvalidArgumentError("usage: merge_profiles FOLDER OUTPUT.profdata"));

  const auto merged = perfkit::MergePgoProfiles(
      {.paths = {argv[1]}}, argv[2], {.environment = perfkit::Environment::ReadCurrent()});
  if (!merged.ok()) return Fail(merged.status());
  std::cout << merged->file_count << " profiles merged\n";
  return 0;
}
