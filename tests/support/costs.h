// Callgrind files, spelled out in a test.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "perfkit/parsers/callgrind.h"
#include "support/status.h"

namespace perfkit::test {

inline absl::StatusOr<CostProfile> ReadCosts(std::string text, const ReadOptions& options = {}) {
  return ReadCallgrind({OwnBytes(std::move(text), "a.out")}, options);
}

inline bool HasCode(const Diagnostics& diagnostics, std::string_view code) {
  return std::ranges::find(diagnostics, code, &Diagnostic::code) != diagnostics.end();
}

}  // namespace perfkit::test
