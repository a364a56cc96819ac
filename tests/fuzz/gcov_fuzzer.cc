// What gcov-dump prints of GCC's counts and notes.

#include "fuzz/checks.h"
#include "parsers/gcov/dump.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  const gcov::Dump dump = gcov::ReadDump(input);
  for (const auto& function : dump.counts.functions) Require(dump.names.contains(function.symbol));
}

}  // namespace perfkit::fuzz
