// This process's environment variables.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>

#include "base/text/text.h"

namespace perfkit::storage {

// The first of them that is set and not empty.
inline std::string Variable(std::initializer_list<const char*> names, std::string otherwise = "") {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && !Trimmed(value).empty()) return std::string(Trimmed(value));
  }
  return otherwise;
}

}  // namespace perfkit::storage
