// Why Callgrind wrote a part.
#pragma once

#include <optional>
#include <string_view>

#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// Whether the process can have ended with this part, or gone on without Valgrind.
inline bool CanBeLast(const CostPart& part) {
  return !part.trigger || part.trigger == "Program termination" ||
         part.trigger == "--dump-before=execve";
}

// The name of the marked region that this part closes.
inline std::optional<std::string_view> RegionClosedBy(const CostPart& part) {
  constexpr std::string_view kRequest = "Client Request";
  if (!part.trigger || !part.trigger->starts_with(kRequest)) return std::nullopt;
  const std::string_view rest = std::string_view(*part.trigger).substr(kRequest.size());
  return rest.starts_with(": ") ? rest.substr(2) : "(unnamed region)";
}

}  // namespace perfkit::callgrind
