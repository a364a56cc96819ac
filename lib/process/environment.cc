#include "perfkit/process/environment.h"

#include <unistd.h>

#include "base/text/text.h"

namespace perfkit {

Environment Environment::ReadCurrent() {
  Environment current;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) continue;
    current.variables_.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return current;
}

std::optional<std::string_view> Environment::Get(std::string_view name) const {
  const auto found = variables_.find(name);
  if (found == variables_.end()) return std::nullopt;
  return found->second;
}

void Environment::Set(std::string_view name, std::string_view value) {
  variables_.insert_or_assign(std::string(name), std::string(value));
}

void Environment::Remove(std::string_view name) { variables_.erase(std::string(name)); }

void Environment::Prepend(std::string_view name, std::string_view entry) {
  const std::string_view rest = Get(name).value_or("");
  Set(name, rest.empty() ? std::string(entry) : Cat(entry, ":", rest));
}

}  // namespace perfkit
