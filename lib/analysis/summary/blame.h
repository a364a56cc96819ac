// Puts each interval's self time on the item that the compiler was working on.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::items {

// All of LLVM's passes are one phase.
inline constexpr std::string_view kLlvmPhase = "LLVM";

struct Blame {
  // In no order, each with all its phases. The two rows that are no item are there even without
  // any.
  std::vector<SummaryRow> rows;
  std::set<std::string, std::less<>> modules;  // The crate's own, as far as the profile shows them.
  bool has_arguments = false;
};

// `own_crate` is rustc's name for the crate, or empty to find it in the events.
absl::StatusOr<Blame> BlameItems(const Profile& profile, std::string own_crate,
                                 const Monitor& monitor);

}  // namespace perfkit::items
