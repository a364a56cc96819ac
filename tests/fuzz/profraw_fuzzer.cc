// LLVM's profiles: the headers of each form, and the fold of raw ones.

#include <vector>

#include "fuzz/checks.h"
#include "parsers/profraw/fold.h"
#include "parsers/profraw/profile_header.h"
#include "parsers/profraw/text_profile.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  const SharedSource file = BorrowBytes(input);
  const absl::StatusOr<profraw::ProfileHeader> header = profraw::ReadProfileHeader(*file);
  if (!Accepted(header.status())) return;
  if (header->form == profraw::Form::kIndexed) {
    Accepted(profraw::HasCounts(*file).status());
    Accepted(profraw::ReadNames(*file).status());
  }
  if (header->form == profraw::Form::kText)
    Accepted(profraw::ReadTextCounts(*file, {.limits = kSmallLimits}).status());
  if (header->form != profraw::Form::kRaw) return;

  profraw::Fold fold;
  const absl::StatusOr<bool> added = fold.Add(*file, 0);
  if (!Accepted(added.status()) || !*added) {
    Require(fold.Drain().empty(), "a file is added whole or not at all");
    return;
  }
  Require(Must(fold.Add(*file, 1)));

  // A sum is a raw profile too, and folding it alone changes nothing.
  const std::vector<profraw::FoldedProfile> sums = fold.Drain();
  Require(!sums.empty());
  for (const profraw::FoldedProfile& sum : sums) {
    Require(Must(fold.Add(*BorrowBytes(sum.bytes), 0)));
    const std::vector<profraw::FoldedProfile> again = fold.Drain();
    Require(again.size() == 1 && again.front().bytes.size() == sum.bytes.size());
  }
}

}  // namespace perfkit::fuzz
