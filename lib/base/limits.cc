#include "perfkit/base/limits.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/status.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

constexpr auto kFields = std::to_array<std::pair<std::string_view, uint64_t Limits::*>>({
    {"unpacked_bytes", &Limits::unpacked_bytes},
    {"expansion_ratio", &Limits::expansion_ratio},
    {"string_bytes", &Limits::string_bytes},
    {"label_bytes", &Limits::label_bytes},
    {"nesting_depth", &Limits::nesting_depth},
    {"threads", &Limits::threads},
    {"line_bytes", &Limits::line_bytes},
    {"document_bytes", &Limits::document_bytes},
});

}  // namespace

absl::Status Limits::Set(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  std::string wanted = Lowercase(Trimmed(assignment.substr(0, equals)));
  std::ranges::replace(wanted, '-', '_');

  std::string names;
  for (const auto& [name, field] : kFields) {
    if (name == wanted && equals != std::string_view::npos) {
      ASSIGN_OR_RETURN(this->*field, ParseSize(assignment.substr(equals + 1)));
      return absl::OkStatus();
    }
    names += Cat(names.empty() ? "" : ", ", name);
  }
  return InvalidArgument("'", assignment, "' is not NAME=VALUE with one of these names: ", names);
}

}  // namespace perfkit
