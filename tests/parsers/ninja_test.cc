#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "base/io/little_endian.h"
#include "base/status.h"
#include "parsers/ninja/deps.h"
#include "parsers/ninja/log.h"
#include "parsers/ninja/manifest.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using Code = absl::StatusCode;
using testing::ElementsAre;
using Outputs = std::set<std::string>;

// Times are in milliseconds, and `origin` is when ninja started.
std::string Line(int version, int64_t origin, int start, int end, std::string_view output) {
  const int64_t stamp = 1'700'000'000'000 + origin + (version == 5 ? end - 1 : start);
  return Cat(start, "\t", end, "\t", stamp, "000000\t", output, "\t", output, "\n");
}

std::vector<Outputs> BuildsIn(int version, const std::string& lines) {
  const ninja::Log log =
      Ok(ninja::ReadLog(*OwnBytes(Cat("# ninja log v", version, "\n", lines)), {}));
  std::vector<Outputs> builds;
  for (const auto& build :
       ninja::SplitIntoBuilds(log, [](auto& output) { return output == "stays"; })) {
    builds.emplace_back();
    for (const ninja::LoggedRun& run : build.runs)
      builds.back().insert(run.outputs.begin(), run.outputs.end());
  }
  return builds;
}

TEST(NinjaLog, ANewBuildShowsInItsStampsThoughEndsRiseAndNothingRepeats) {
  for (const int version : {5, 6, 7}) {
    EXPECT_THAT(BuildsIn(version, Line(version, 0, 1, 50, "a") + Line(version, 0, 50, 90, "b") +
                                      Line(version, 400, 1, 9000, "c")),
                ElementsAre(Outputs{"a", "b"}, Outputs{"c"}));
  }
}

TEST(NinjaLog, AnOutputThatWasLeftAloneDoesNotSplitItsBuild) {
  EXPECT_THAT(BuildsIn(5, Line(5, -900'000, 1, 20, "stays") + Line(5, 0, 1, 900, "a")),
              ElementsAre(Outputs{"a", "stays"}));
}

TEST(NinjaLog, ARewrittenLogStillHasItsLatestBuild) {
  std::mt19937 random(16);
  for (int round = 0; round < 100; ++round) {
    const int version = 5 + (round % 3);
    // Meson restamps the outputs as it rewrites.
    const int stamped_as = round % 2 == 0 ? version : 5;
    std::vector<std::string> lines;
    Outputs latest;
    for (int each = 0; each < 24; ++each) {
      const int start = static_cast<int>(random() % 5000);
      lines.push_back(Line(stamped_as, each % 3 * 60'000LL, start,
                           start + 1 + static_cast<int>(random() % 4000), Cat(each)));
      if (each % 3 == 2) latest.insert(Cat(each));
    }
    std::ranges::shuffle(lines, random);
    std::string text;
    for (const std::string& line : lines) text += line;
    ASSERT_EQ(BuildsIn(version, text).back(), latest) << "round " << round;
  }
}

TEST(NinjaLog, ARewrittenLogIsSplitThoughItsEndsHappenToRise) {
  for (const int version : {5, 6, 7}) {
    EXPECT_THAT(
        BuildsIn(version, Line(version, 9000, 1, 50, "new.o") + Line(version, 0, 1, 90, "old.o")),
        ElementsAre(Outputs{"old.o"}, Outputs{"new.o"}));
  }
}

TEST(NinjaLog, TakesCrlfAndAHalfWrittenLineAndNamesOtherFaults) {
  EXPECT_THAT(BuildsIn(5, "1\t2\t3\ta\tf\r\n\r\n1\t2\t3\tb\tf\r\n4\t5"),
              ElementsAre(Outputs{"a", "b"}));
  const auto read = [](const char* text) { return ninja::ReadLog(*OwnBytes(text, "log"), {}); };
  EXPECT_TRUE(Fails(read("# ninja log v4\n"), Code::kFailedPrecondition, "5 to 7"));
  EXPECT_TRUE(Fails(read("# ninja log v5\n1 2 3 a f\n"), Code::kDataLoss, "line 2", "tabs"));
  EXPECT_TRUE(Fails(read("# ninja log v5\n2\t1\t3\ta\tf\n"), Code::kDataLoss, "after it starts"));
}

absl::StatusOr<ninja::Manifest> ManifestOf(const std::map<std::string, std::string>& files) {
  const auto read = [&](const std::string& path) -> absl::StatusOr<std::string> {
    if (!files.contains(path)) return NotFound(path);
    return files.at(path);
  };
  return ninja::ReadManifest("top", read, {.document_bytes = 1 << 20});
}

TEST(NinjaManifest, ExpandsVariablesAsNinjaDoes) {
  const ninja::Manifest manifest = Ok(ManifestOf(
      {{"top",
        "flags = -O1\r\nbuilddir = out\ninclude rules\nsubninja inner\n\n# A comment\n"
        "build a$ b.o | a.d: cc ./x/../a$:.c $\n    | h || gen |@ check\n  flags = $flags -g\n"
        "build all: phony a$ b.o || gen\ndefault all"},
       {"rules",
        "pool one\n  depth = 1\nrule cc\n  command = cc ${flags} $in -o $out $$HOME\n  restat = "
        "1\n"},
       {"inner", "flags = -O3\nbuild i.o: cc i.c\n"}}));
  ASSERT_EQ(manifest.edges.size(), 3);
  EXPECT_EQ(manifest.log_folder, "out");
  EXPECT_EQ(manifest.edges[0].command, "cc -O3 i.c -o i.o $HOME");
  const ninja::Edge& edge = manifest.edges[1];
  EXPECT_EQ(edge.command, "cc -O1 -g a:.c -o 'a b.o' $HOME");
  EXPECT_THAT(edge.outputs, ElementsAre("a b.o", "a.d"));
  EXPECT_THAT(edge.inputs, ElementsAre("a:.c", "h"));
  EXPECT_THAT(edge.order_only, ElementsAre("gen"));
  EXPECT_TRUE(edge.may_leave_outputs);
  EXPECT_EQ(manifest.edges[2].command, "");
  EXPECT_THAT(manifest.edges[2].order_only, ElementsAre("gen"));
}

TEST(NinjaManifest, RefusesWhatIsWrongOrEndless) {
  EXPECT_TRUE(Fails(ManifestOf({{"top", "\nbuild a: unknown\n"}}), Code::kDataLoss, "line 2",
                    "known rule"));
  EXPECT_TRUE(Fails(ManifestOf({{"top", "include top\n"}}), Code::kDataLoss, "without end"));
  std::string doubling = "a = 0123456789\n";
  for (int count = 0; count < 60; ++count) doubling += "a = $a$a\n";
  EXPECT_TRUE(Fails(ManifestOf({{"top", doubling}}), Code::kResourceExhausted, "document_bytes"));
}

TEST(NinjaDeps, TheLastRecordOfAnOutputCounts) {
  std::string bytes = "# ninjadeps\n";
  const auto add = [&](std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words) AppendLittleEndian(bytes, word);
  };
  add({4, 8, 'o', ~0U, 8, 'a', ~1U, 8, 'b', ~2U, 0x8000'0010, 0, 0, 0, 1, 0x8000'0010, 0, 0, 0, 2});
  const ninja::Deps deps = Ok(ninja::ParseDeps(bytes + " "));
  EXPECT_THAT(deps.paths, ElementsAre("o", "a", "b"));
  EXPECT_THAT(deps.inputs.at(0), ElementsAre(2));
  add({0x8000'0010, 0, 0, 0, 3});
  EXPECT_TRUE(Fails(ninja::ParseDeps(bytes), Code::kDataLoss, "damaged"));
}

}  // namespace
}  // namespace perfkit::test
