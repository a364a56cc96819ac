// Why Callgrind wrote a part.
#pragma once

#include <optional>
#include <string_view>

#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// The function before which the part was dumped, or nothing.
inline std::string_view DumpedBefore(const CostPart& part) {
  constexpr std::string_view kFlag = "--dump-before=";
  if (!part.trigger || !part.trigger->starts_with(kFlag)) return "";
  return std::string_view(*part.trigger).substr(kFlag.size());
}

inline bool PrecedesExec(const CostPart& part) {
  return DumpedBefore(part).starts_with("execve") || DumpedBefore(part) == "fexecve";
}

// That makes a process or a thread.
inline bool PrecedesClone(const CostPart& part) { return DumpedBefore(part).starts_with("clone"); }

inline bool PrecedesFork(const CostPart& part) {
  return DumpedBefore(part).ends_with("fork") || DumpedBefore(part) == "_Fork" ||
         DumpedBefore(part).starts_with("posix_spawn") || PrecedesClone(part);
}

// Cachegrind writes one part, with no trigger.
inline bool EndsProgram(const CostPart& part) {
  return !part.trigger || part.trigger == "Program termination";
}

// Such as "callgrind-3.19.0".
inline bool IsFromCallgrind(const CostPart& part) { return part.creator.starts_with("callgrind-"); }

// Whether the process can have ended with this part, or gone on without Valgrind. Other profilers
// word their triggers as they like.
inline bool CanBeLast(const CostPart& part) {
  return EndsProgram(part) || PrecedesExec(part) ||
         !(part.creator.empty() || IsFromCallgrind(part));
}

// The name of the marked region that this part closes.
inline std::optional<std::string_view> RegionClosedBy(const CostPart& part) {
  constexpr std::string_view kRequest = "Client Request";
  if (!part.trigger || !part.trigger->starts_with(kRequest)) return std::nullopt;
  const std::string_view rest = std::string_view(*part.trigger).substr(kRequest.size());
  return rest.starts_with(": ") ? rest.substr(2) : "(unnamed region)";
}

}  // namespace perfkit::callgrind
