#include "analysis/costs/symbols.h"

#include <algorithm>
#include <initializer_list>

namespace perfkit::costs {
namespace {

// Each of `marks` goes wherever a number follows it, and that number with it.
void EraseMarks(std::string& name, std::initializer_list<std::string_view> marks) {
  constexpr std::string_view kClone = " [clone ";
  for (const std::string_view mark : marks) {
    for (size_t start = name.find(mark); start != std::string::npos;
         start = name.find(mark, start)) {
      const size_t digits = start + mark.size();
      size_t end = std::min(name.find_first_not_of("0123456789", digits), name.size());
      if (end == digits) {
        start = digits;
        continue;
      }
      if (std::string_view(name).substr(0, start).ends_with(kClone) && name[end] == ']') {
        start -= kClone.size();
        ++end;
      }
      name.erase(start, end - start);
    }
  }
}

void EraseRustHash(std::string& name) {
  constexpr std::string_view kMark = "::h";
  constexpr size_t kDigits = 16;
  const size_t start = name.rfind(kMark);
  if (start == std::string::npos || name.size() - start != kMark.size() + kDigits) return;
  if (name.find_first_not_of("0123456789abcdef", start + kMark.size()) == std::string::npos) {
    name.resize(start);
  }
}

}  // namespace

std::string WithoutBuildMarks(std::string_view name) {
  std::string plain(name);
  EraseMarks(plain, {".llvm.", ".__uniq.", ".lto_priv."});
  EraseRustHash(plain);
  return plain;
}

std::string WithoutCloneMarks(std::string_view name) {
  std::string plain = WithoutBuildMarks(name);
  EraseMarks(plain, {".constprop.", ".isra.", ".specialized."});
  return plain;
}

}  // namespace perfkit::costs
