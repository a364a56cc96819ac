// Which thread generated which code, and when, in one run of a compiler.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

struct CodegenSchedule {
  struct Task {
    uint32_t thread = 0;
    size_t stage = 0;  // An index into `stages`.
    uint64_t start = 0;
    uint64_t end = 0;
    std::string codegen_unit;  // Empty unless arguments were recorded.
  };

  std::string crate;
  std::span<const std::string_view> stages;
  std::vector<Task> tasks;  // By start, and the longer first. Never empty.
  Diagnostics diagnostics;
};

absl::StatusOr<CodegenSchedule> ReadSchedule(const Profile& profile, const Monitor& monitor);

}  // namespace perfkit
