// Something odd that did not stop a call.
#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "perfkit/base/remedy.h"

namespace perfkit {

struct Diagnostic {
  std::string code;     // For programs: a stable snake_case name, such as "overlapping_intervals".
  std::string message;  // For people: what was found, where, and what to do about it.
  // The options that the message names, which it does by their flags. Files do not keep these.
  std::vector<Remedy> remedies{};  // NOLINT(readability-redundant-member-init): for -Wextra.

  bool operator==(const Diagnostic& other) const {
    return code == other.code && message == other.message;
  }

  // For `auto& [code, message] = diagnostic`, whatever other fields there are.
  template <size_t kIndex>
  std::string& get() {
    return kIndex == 0 ? code : message;
  }
  template <size_t kIndex>
  const std::string& get() const {
    return kIndex == 0 ? code : message;
  }
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace perfkit

template <>
struct std::tuple_size<perfkit::Diagnostic> : std::integral_constant<size_t, 2> {};
template <size_t kIndex>
struct std::tuple_element<kIndex, perfkit::Diagnostic> : std::type_identity<std::string> {};
