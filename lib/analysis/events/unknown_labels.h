// Notices when too much of the time lies under "<unknown>".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "perfkit/model/diagnostic.h"

namespace perfkit {

struct UnknownShare {
  uint64_t unknown_self = 0;
  uint64_t summed_self = 0;
};

// Judges profiles together, since among hundreds of sound ones a few tiny ones always stand out.
class UnknownLabelWatch {
 public:
  // Takes the profile's own verdict, if it has one, out of its `diagnostics`.
  void See(std::string_view profile_name, UnknownShare share, Diagnostics& diagnostics);
  void AddDiagnosticTo(Diagnostics& diagnostics) const;

 private:
  UnknownShare sum_;
  size_t count_ = 0;
  std::string worst_name_;
  uint64_t worst_self_ = 0;
};

}  // namespace perfkit
