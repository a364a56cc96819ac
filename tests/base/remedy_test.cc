#include "perfkit/base/remedy.h"

#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/error_location.h"
#include "support/status.h"

namespace perfkit {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using Form = Remedy::Form;

TEST(Remedy, HasWordsForCppAndForTheCommand) {
  const absl::Status status = InvalidArgument(
      remedy::Use("skip_bad"), "; ", remedy::Use("by", "item"), "; ",
      remedy::With("variables", "work=FOLDER"), "; ", remedy::Named("delete_inputs", "false"), "; ",
      remedy::TurnedOff("native"), remedy::OpenAsSet());
  EXPECT_EQ(status.message(),
            "set `skip_bad`; set `by` = item; work=FOLDER in `variables`; `delete_inputs`; "
            "`native` off");
  EXPECT_EQ(MessageIn(AsFlag, status),
            "use --skip-bad; use --by item; --set work=FOLDER; --delete-inputs; --no-native");
  EXPECT_EQ(RemediesOf(status).size(), 6U);
  EXPECT_THAT(RemediesOf(status)[1], FieldsAre("by", "item", Form::kAdvice, 16, 15));
}

TEST(Remedy, SurvivesPlacingRewordingAndQuoting) {
  const absl::Status placed = InFile("a", OverLimit("it", "threads", 2));
  const absl::Status reworded = Reworded(placed, Prose("first, ", placed, "."));
  const Diagnostic skipped = Diagnose("skipped_file", "skipped ", Recoverable(DataLoss("b")));
  EXPECT_EQ(skipped.message, "skipped b; use --recover to read what is left");

  const absl::Status all = Reworded(reworded, Prose(reworded, " Then ", Quoted(skipped)));
  EXPECT_EQ(
      MessageIn([](const Remedy& each) { return Cat("<", each.option, each.value, ">"); }, all),
      "first, a: it is over the limit of 2; if the input is sound, raise it with "
      "<limitsthreads=N>. Then skipped b; <recover> to read what is left");
  EXPECT_EQ(LocationOf(all).path, "a");
  EXPECT_THAT(RemediesOf(Reworded(all, Prose("other words"))), IsEmpty());
}

TEST(Remedy, TextThatLooksLikeOneStaysAsItIs) {
  const absl::Status status = InFile("set `recover`", Recoverable(DataLoss("use --recover")));
  EXPECT_EQ(MessageIn([](const Remedy&) { return "X"; }, status),
            "set `recover`: use --recover; X to read what is left");
}

TEST(Remedy, IsLostWhenItsWordsAreEdited) {
  Diagnostic diagnostic = Diagnose("skipped_file", "try to ", remedy::Use("recover"));
  diagnostic.message = "short";
  EXPECT_EQ(DataLoss(Quoted(diagnostic)), DataLoss("short"));
}

TEST(Remedy, CanBeDroppedOrReplaced) {
  const absl::Status damage = AtOffset("a", 3, DataLoss("bad"));
  EXPECT_EQ(Recoverable(Recoverable(damage)), Recoverable(damage));
  EXPECT_EQ(Unrecoverable(Recoverable(damage)), damage);
  EXPECT_EQ(Unrecoverable(damage), damage);

  const absl::Status replaced = DataLoss(
      Prose(remedy::Use("skip_bad"), " or ", remedy::Use("recover")).Replacing("skip_bad", "skip"));
  EXPECT_EQ(replaced.message(), "skip or set `recover`");
  EXPECT_THAT(RemediesOf(replaced), ElementsAre(testing::Field(&Remedy::option, "recover")));
}

TEST(Remedy, LeavesADiagnosticItsTwoParts) {
  Diagnostic diagnostic = Diagnose("skipped_file", remedy::Use("recover"));
  EXPECT_EQ(diagnostic, (Diagnostic{"skipped_file", "use --recover"}));
  auto& [code, message] = diagnostic;
  message = code;
  EXPECT_EQ(diagnostic.message, "skipped_file");
}

}  // namespace
}  // namespace perfkit
