// The sections and symbols of a program.

#include "fuzz/checks.h"
#include "parsers/elf/elf.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  const absl::StatusOr<std::optional<elf::File>> file = elf::File::Open(BorrowBytes(input));
  if (!Accepted(file.status()) || !file->has_value()) return;
  const elf::File& linked = file->value();
  const absl::StatusOr<std::string> code = linked.Read(".text");
  if (Accepted(code.status())) Require(code->empty() || linked.Has(".text"));
  const absl::StatusOr<uint64_t> functions = linked.CountFunctions();
  if (Accepted(functions.status())) Require(*functions <= input.size());
}

}  // namespace perfkit::fuzz
