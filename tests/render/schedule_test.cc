#include "perfkit/render/schedule.h"

#include "base/text/text.h"
#include "render/fixtures.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;

std::string Page(const Script& script, const ScheduleOptions& options = {}) {
  StringSink sink;
  EXPECT_OK(WriteSchedule(MakeProfile(script), options, sink));
  return sink.Take();
}

std::vector<std::string> Tasks(const JsonValue& run) {
  std::vector<std::string> tasks;
  for (const JsonValue& task : run["tasks"].Items()) {
    tasks.push_back(Cat("thread ", task["thread"].Unsigned(), " stage ", task["stage"].Unsigned(),
                        " ", task["start"].Unsigned(), "..", task["end"].Unsigned(),
                        task["name"].Text()));
  }
  return tasks;
}

void NamedLto(ProfileWriter& writer) {
  const std::vector<std::string_view> arguments = {kHostileText, "1234"};
  writer.Add({.kind = "GenericActivity",
              .label = "codegen_module_perform_lto",
              .arguments = arguments,
              .thread = 9,
              .start = 70,
              .end = 75});
}

TEST(Schedule, EachRunCountsFromItsOwnFirstTask) {
  const JsonValue data = DataOf(Page(Codegen, {.base = MakeProfile(NamedLto), .force_width = 2}));
  EXPECT_THAT(Tasks(data["run"]),
              ElementsAre("thread 0 stage 0 0..2000", "thread 4 stage 1 2000..899000"));
  EXPECT_THAT(Tasks(data["base"]), ElementsAre(Cat("thread 9 stage 2 0..5", kHostileText)));
  EXPECT_EQ(data["leastWidth"].Real(), 2e6);
}

TEST(Schedule, UsersTextStaysText) {
  EXPECT_THAT(Page(NamedLto, {.title = std::string(kHostileText)}),
              testing::Not(testing::HasSubstr("<b>")));
}

TEST(Schedule, NeedsCodeGenerationAndOneUnit) {
  constexpr auto kCode = absl::StatusCode::kFailedPrecondition;
  const Profile sound = MakeProfile(Codegen);
  const Profile check = MakeProfile(InnerAndOuter);
  const Profile counted = MakeProfile(Codegen, CountingInstructions());
  StringSink sink;
  EXPECT_TRUE(Fails(WriteSchedule(check, {}, sink), kCode, check.name(), "no code generation"));
  EXPECT_TRUE(Fails(WriteSchedule(sound, {.base = check}, sink), kCode, "no code generation"));
  EXPECT_TRUE(Fails(WriteSchedule(sound, {.base = counted}, sink), kCode, "instructions"));
  EXPECT_EQ(sink.bytes(), "");
}

}  // namespace
}  // namespace perfkit::test
