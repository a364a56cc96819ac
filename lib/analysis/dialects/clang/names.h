// The names of C++, as clang's front end prints them and as its back end mangles them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/dialects/subject_rules.h"

namespace perfkit::clang {

// Both spellings give one family. A lambda or a local class has that of the function around it.
std::optional<NamedItem> ItemNamed(std::string_view name);

// What ItemNamed takes. A symbol that is not mangled, or cannot be read, stays as it is.
std::string Demangled(std::string_view symbol);

}  // namespace perfkit::clang
