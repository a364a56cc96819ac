#include "perfkit/analysis/diff.h"

#include <map>

#include "perfkit/analysis/aggregate.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

Summary WithRows(const std::map<std::string, uint64_t>& self_times) {
  Summary summary{.event_count = 1};
  for (const auto& [label, self] : self_times) {
    summary.rows.push_back(
        {.label = label, .time = self, .self_time = self, .invocation_count = 1});
    summary.total_time += self;
  }
  return summary;
}

std::vector<std::string> Labels(const SummaryDiff& diff) {
  std::vector<std::string> labels;
  labels.reserve(diff.rows.size());
  for (const RowChange& row : diff.rows) labels.push_back(row.self_time.name);
  return labels;
}

const Summary kBase = WithRows({{"same", 10}, {"grew", 20}, {"gone", 70}});
const Summary kChange = WithRows({{"same", 10}, {"grew", 25}, {"new", 72}});

TEST(Diff, SortsByTheSizeOfTheChangeAndMarksRows) {
  const SummaryDiff diff = Ok(Diff(kBase, kChange));
  EXPECT_THAT(Labels(diff), ElementsAre("new", "gone", "grew", "same"));
  EXPECT_EQ(diff.rows[0].self_time.Percent(), std::nullopt);
  EXPECT_EQ(diff.rows[1].self_time.Percent(), -100);
  EXPECT_EQ(diff.rows[2].self_time.Percent(), 25);
  EXPECT_EQ(diff.rows[2].self_time.within_noise, std::nullopt);
}

TEST(Diff, JsonHasMeasuremesKeys) {
  StringSink sink;
  ASSERT_OK(WriteDiffJson(Ok(Diff(kBase, kChange)), sink));
  EXPECT_THAT(
      sink.bytes(),
      HasSubstr(
          R"({"label":"gone","time":{"duration":{"secs":0,"nanos":70},"is_positive":false},)"));
  EXPECT_THAT(sink.bytes(),
              HasSubstr(R"("time_change":-100,"self_time_change":-100,"status":"vanished")"));
  EXPECT_THAT(sink.bytes(),
              HasSubstr(R"("time_change":null,"self_time_change":null,"status":"new")"));
  EXPECT_THAT(sink.bytes(),
              HasSubstr(R"("total_time":{"duration":{"secs":0,"nanos":7},"is_positive":true})"));
}

TEST(Diff, GateTripsOnlyAboveItsLimit) {
  const SummaryDiff diff = Ok(Diff(kBase, kChange));
  EXPECT_TRUE(Ok(diff.GrewMoreThan(6.99)));
  EXPECT_FALSE(Ok(diff.GrewMoreThan(7)));
  EXPECT_FALSE(
      Ok(Ok(Diff(WithRows({{"q", 10'000}}), WithRows({{"q", 10'057}}))).GrewMoreThan(0.57)));
  EXPECT_FALSE(Ok(Ok(Diff(kBase, WithRows({{"same", 10}}))).GrewMoreThan(0)));
  EXPECT_TRUE(Ok(Ok(Diff(WithRows({}), kBase)).GrewMoreThan(1000)));
}

TEST(Diff, ExcludesRowsButNotTheirTime) {
  const SummaryDiff diff = Ok(Diff(kBase, kChange, {.exclude = {"ew"}, .top = 1}));
  EXPECT_THAT(Labels(diff), ElementsAre("gone"));
  EXPECT_EQ(diff.remainder->self_time.name, "(1 other)");
  EXPECT_EQ(diff.total_time.Difference(), 7);
}

TEST(Diff, SortsArtifactsBySignedChangeAndSkipsUnknownSections) {
  Summary base = kBase;
  Summary change = kChange;
  base.artifact_sizes = {{"a", 100}, {"b", 1}};
  change.artifact_sizes = {{"b", 2}, {"c", 5}};
  change.sections = {{"Linker", 3}};
  EXPECT_THAT(
      Ok(Diff(base, change)).artifact_sizes,
      ElementsAre(Field(&Change::name, "c"), Field(&Change::name, "b"), Field(&Change::name, "a")));
  EXPECT_EQ(Ok(Diff(base, change)).sections.size(), 1U);
  base.event_count.reset();  // As in measureme's saved results.
  EXPECT_EQ(Ok(Diff(base, change)).sections.size(), 0U);
}

TEST(Diff, RefusesOtherUnits) {
  Summary counted = kChange;
  counted.unit.name = "instructions";
  EXPECT_TRUE(
      Fails(Diff(kBase, counted), StatusCode::kFailedPrecondition, "instructions", "wall time"));
}

TEST(Diff, PairsCratesAcrossAnUpdate) {
  const auto build = [](const std::vector<Crate>& crates, uint64_t cost) {
    Summary summary;
    for (const Crate& crate : crates)
      summary.crates.push_back({.crate = crate, .label = crate.Label(), .total_time = cost++});
    return summary;
  };
  const SummaryDiff diff =
      Ok(Diff(build({{"syn", "1.0.0"}, {"log", "0.4.0"}, {"old", "1.0.0"}}, 10),
              build({{"syn", "2.0.0"}, {"log", "0.4.0"}, {"log", "0.5.0"}}, 20)));
  std::vector<std::string> lines;
  lines.reserve(diff.crates.size());
  for (const Change& crate : diff.crates)
    lines.push_back((crate.base ? "" : "+") + std::string(crate.change ? "" : "-") + crate.name);
  EXPECT_THAT(lines, ElementsAre("+log 0.5.0", "-old 1.0.0", "log 0.4.0", "syn 1.0.0 → 2.0.0"));
}

TEST(Aggregate, GivesMedianSpreadAndTheNoisiest) {
  const std::vector runs = {WithRows({{"steady", 100}, {"noisy", 10}, {"rare", 8}}),
                            WithRows({{"steady", 101}, {"noisy", 50}}),
                            WithRows({{"steady", 100}, {"noisy", 20}})};
  const Aggregate aggregate = Ok(AggregateRuns(runs));
  EXPECT_EQ(aggregate.rows.at(1).self_time,
            (Sample{.median = 20, .min = 10, .max = 50, .spread = 40}));
  EXPECT_EQ(aggregate.rows.at(2).self_time, (Sample{.median = 0, .min = 0, .max = 8, .spread = 8}));
  EXPECT_EQ(aggregate.Noisiest(1).at(0)->median.label, "noisy");
  EXPECT_TRUE(Fails(AggregateRuns({}), StatusCode::kInvalidArgument, "no runs"));
}

TEST(Aggregate, OneOutlierAmongEightDoesNotWidenTheSpread) {
  std::vector<Summary> runs;
  for (const uint64_t self : {10, 12, 14, 16, 18, 20, 22, 900})
    runs.push_back(WithRows({{"q", self}}));
  EXPECT_EQ(Ok(AggregateRuns(runs)).total_time,
            (Sample{.median = 17, .min = 10, .max = 900, .spread = 6}));
}

TEST(DiffRuns, MarksChangesWithinNoiseAndSparesTheGate) {
  const std::vector base = {WithRows({{"real", 10}, {"noisy", 100}}),
                            WithRows({{"real", 11}, {"noisy", 140}})};
  const std::vector change = {WithRows({{"real", 20}, {"noisy", 120}}),
                              WithRows({{"real", 21}, {"noisy", 160}})};
  const SummaryDiff diff = Ok(DiffRuns(base, change));
  EXPECT_THAT(Labels(diff), ElementsAre("noisy", "real"));
  EXPECT_EQ(diff.rows[0].self_time.within_noise, true);
  EXPECT_EQ(diff.rows[1].self_time.within_noise, false);
  EXPECT_FALSE(Ok(diff.GrewMoreThan(1)));
}

}  // namespace
}  // namespace perfkit::test
