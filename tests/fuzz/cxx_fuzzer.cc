// The text of a C or C++ file, a command line, and a depfile.

#include "base/text/path_text.h"
#include "base/text/utf8.h"
#include "fuzz/checks.h"
#include "parsers/cxx/command.h"
#include "parsers/cxx/scan.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  for (const bool is_own : {false, true}) {
    SourceFile file{.is_own = is_own};
    cxx::Scan(input, file);
    for (const SourceFile::Include& include : file.includes)
      Require(include.spelled.size() >= 2 && IsValidUtf8(include.spelled));
    for (const auto& [name, line] : file.mentions) Require(is_own && IsValidUtf8(name));
  }
  if (const auto call = cxx::ToolCall::In(cxx::WordsOf(input))) Require(!call->Traces().empty());
  for (const std::string& path : cxx::InputsInDepfile(input)) Require(!NormalPath(path).empty());
}

}  // namespace perfkit::fuzz
