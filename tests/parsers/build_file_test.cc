#include "parsers/saved/build_file.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

RecordedBuild Sample() {
  const SourceItem impl{SourceItem::Kind::kImpl, "A", "B", "a.rs:1", {{.name = "f"}}};
  return {.run_id = "id",
          .tool = "cargo",
          .command = {"cargo", "a \"b\""},
          .start_time = 1,
          .wall_time = 2,
          .cpu_time = 3,
          .jobs = 4,
          .processors = 5,
          .steps = {{.name = "first", .cause = Cause::kFresh},
                    {.name = "second",
                     .kind = StepKind::kLink,
                     .crate = {"c", "1.0.0", "bin"},
                     .package = "p",
                     .is_own = true,
                     .is_requested = true,
                     .location = "a.rs:1",
                     .needs = {{0, true, 0}},
                     .round = 6,
                     .cause = Cause::kSource,
                     .reason = "why",
                     .changed = "a.rs",
                     .had_cold_cache = true,
                     .start = 7,
                     .wall_time = 8,
                     .cpu_time = 9,
                     .release = 10,
                     .is_cpu_time_estimated = true,
                     .peak_memory_bytes = 11,
                     .features = {"std"},
                     .settings = {{"opt-level", "3"}},
                     .programs = {"ld"},
                     .profile = {{"p/c.mm_profdata", 12, 13}},
                     .outline = {impl}}},
          .lines = {{"dep",
                     "Cargo.toml:3",
                     14,
                     15,
                     "a.rs:2",
                     {"color"},
                     {"anstream"},
                     "Cargo.toml:1",
                     true,
                     true}}};
}

absl::StatusOr<RecordedBuild> ReadBack(const std::string& from = "", const std::string& to = "") {
  StringSink sink;
  EXPECT_OK(saved::WriteBuild(Sample(), sink));
  return saved::ReadBuild(OwnBytes(absl::StrReplaceAll(sink.Take(), {{from, to}}), "b.json"), {});
}

TEST(BuildFile, KeepsEveryField) { EXPECT_TRUE(Ok(ReadBack()) == Sample()); }

TEST(BuildFile, NamesWhatIsWrong) {
  constexpr auto kDataLoss = absl::StatusCode::kDataLoss;
  EXPECT_TRUE(Fails(ReadBack("\"step\":0", "\"step\":1"), kDataLoss, "b.json",
                    "steps[1].needs[0].step", "earlier"));
  EXPECT_TRUE(Fails(ReadBack("\"line\":0", "\"line\":1"), kDataLoss, "needs[0].line"));
  EXPECT_TRUE(Fails(ReadBack("second", "first"), kDataLoss, "steps[1].name"));
  EXPECT_TRUE(Fails(ReadBack("\"jobs\":4", "\"jobs\":0"), kDataLoss, "jobs", "1 or more"));
  EXPECT_TRUE(Fails(ReadBack("\"start\":7", "\"start\":9999999999999999"), kDataLoss, "100 hours"));
  EXPECT_TRUE(Fails(ReadBack("\"format_version\":1", "\"format_version\":2"),
                    absl::StatusCode::kFailedPrecondition, "newer perfkit"));
}

}  // namespace
}  // namespace perfkit::test
