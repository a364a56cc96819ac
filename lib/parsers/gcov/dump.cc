#include "parsers/gcov/dump.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/text/text.h"

// FILE:  01000000:  12:FUNCTION ident=1, lineno_checksum=0x1, cfg_checksum=0x2, `NAME' PLACE
// FILE:    01a10000:  32:COUNTERS arcs 4 counts
// FILE:                   0: 1 99994 6 1

namespace perfkit::gcov {
namespace {

std::string_view Between(std::string_view line, std::string_view start, char end) {
  const size_t at = line.find(start);
  if (at == std::string_view::npos) return "";
  line.remove_prefix(at + start.size());
  return line.substr(0, line.find(end));
}

}  // namespace

Dump ReadDump(std::string_view text) {
  Dump dump;
  std::vector<FunctionCounts>& functions = dump.counts.functions;
  bool is_in_arcs = false;
  for (const absl::string_view each : absl::StrSplit(ToAbsl(text), '\n')) {
    const std::string_view line = ToStd(each);
    if (const std::string number(Between(line, ":FUNCTION ident=", ',')); !number.empty()) {
      FunctionCounts& function = functions.emplace_back(FunctionCounts{number});
      if (!absl::SimpleHexAtoi(ToAbsl(Between(line, "cfg_checksum=", ',')), &function.shape))
        function.shape = 0;
      std::string_view file = line.substr(0, line.find(":  "));
      file.remove_prefix(file.find_last_of("/#") + 1);
      const std::string_view name = Between(line, ", `", '\'');
      dump.names[number] = name.empty() ? Cat("a function in ", file) : std::string(name);
      is_in_arcs = false;
    } else if (line.find(":      ") == std::string_view::npos) {
      is_in_arcs = line.find(":COUNTERS arcs ") != std::string_view::npos;
    } else if (is_in_arcs && !functions.empty()) {
      for (const absl::string_view word :
           absl::StrSplit(each.substr(each.rfind(':') + 1), ' ', absl::SkipEmpty()))
        functions.back().counters.push_back(ParseNumber<uint64_t>(ToStd(word)).value_or(0));
    }
  }
  return dump;
}

}  // namespace perfkit::gcov
