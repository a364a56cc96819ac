#include <random>

#include "absl/strings/str_replace.h"
#include "base/text/text.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "perfkit/base/error_location.h"
#include "support/costs.h"
#include "support/environment.h"

namespace perfkit {
namespace {

using absl::StatusCode;
using test::Fails;
using test::HasCode;
using test::Ok;
using test::ReadCosts;
using testing::ElementsAre;

constexpr const char* kTwoParts = R"(# callgrind format
version: 1
creator: callgrind-3.19.0
pid: 77
cmd:  ./app one
part: 1

desc: Trigger: Client Request: load: big

positions: instr line
events: Ir Dr
summary: 0

ob=(1) /bin/app
fl=(1) app.c
fn=(1) (below main)
0x10 3 5 1
fi=(2) inline.h
+2 * 7
cfn=(2) inlined_helper
calls=2 0x40 9
* * 30 4
fe=(1)
jcnd=1/2 +4 *
* *
jfi=(3) libc.c
jump=1 +4 *
* *
cob=(2) /lib/libc.so
cfi=(3)
cfn=(3) strlen
calls=1 0x90 1
-1 -1 8

fl=(2)
fn=(2)
0x40 9 30 4
ob=(2)
fl=(3)
fn=(3)
0x90 1 8
totals: 50 5

part: 2
desc: Trigger: Program termination
positions: instr line
events: Ir Dr
fn=(3)
0x90 1 0x10
totals: 16
)";

// "object file name self inclusive", in the first event.
std::vector<std::string> Rows(const CostProfile& profile, size_t part) {
  std::vector<std::string> rows;
  for (const CostPart::Function& function : profile.parts.at(part).functions) {
    const auto& [object, file, name] = profile.functions[function.name];
    rows.push_back(
        Cat(object, " ", file, " ", name, " ", function.self[0], " ", function.inclusive[0]));
  }
  return rows;
}

std::string Changed(const char* from, const char* to) {
  return absl::StrReplaceAll(kTwoParts, {{from, to}});
}

TEST(Callgrind, ReadsNamesCallsAndParts) {
  const CostProfile profile = Ok(ReadCosts(kTwoParts));
  EXPECT_THAT(profile.events, ElementsAre("Ir", "Dr"));
  EXPECT_THAT(profile.totals, ElementsAre(66, 5));
  EXPECT_THAT(Rows(profile, 0), ElementsAre("/bin/app app.c (below main) 12 50",
                                            "/bin/app inline.h inlined_helper 30 30",
                                            "/lib/libc.so libc.c strlen 8 8"));
  EXPECT_THAT(Rows(profile, 1), ElementsAre("/lib/libc.so libc.c strlen 16 16"));
  const CostPart& part = profile.parts[0];
  EXPECT_EQ(part.trigger, "Client Request: load: big");
  EXPECT_EQ(part.calls.at(0).count, 2U);
  EXPECT_THAT(part.calls.at(0).inclusive, ElementsAre(30, 4));
  EXPECT_EQ(profile.parts[1].pid, 77U);
  EXPECT_EQ(profile.parts[1].command, "./app one");
  EXPECT_THAT(profile.diagnostics, testing::IsEmpty());
}

TEST(Callgrind, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = kTwoParts;
  StringSink packed;
  const auto compressor = Ok(Compressor::Create(Compression::kGzip, packed));
  ASSERT_OK(compressor->Write(clean));
  ASSERT_OK(compressor->Finish());
  for (const std::string& text :
       {Changed("\n", "\r\n"), Changed("\n", "\n\n"), Changed("\n", " \n"), Changed("\n", "\n \n"),
        "\xEF\xBB\xBF" + clean, "\n\n" + clean + "\n\n", clean.substr(0, clean.size() - 1),
        Changed("events:", "Events:"), Changed("fn=", "FN="), Changed("totals: ", "TOTALS:\t"),
        Changed("positions:", "novelty: 1\npositions:"), Changed("fe=(1)", "# why\nfe=(1)\nnew=1"),
        Changed("\n", "\n  "), packed.bytes()}) {
    const CostProfile profile = Ok(ReadCosts(text));
    const CostProfile expected = Ok(ReadCosts(clean));
    EXPECT_EQ(Rows(profile, 0), Rows(expected, 0)) << text;
    EXPECT_EQ(profile.totals, expected.totals);
    EXPECT_EQ(profile.parts[0].trigger, expected.parts[0].trigger);
  }
}

TEST(Callgrind, MergesAFunctionWhoseLinesComeInSeveralPlaces) {
  const std::string calls_h = "1 1\ncfn=h\ncalls=1 1\n1 5\n";
  const CostProfile profile = Ok(ReadCosts(Cat("events: Ir\nfn=f\n", calls_h, "fn=g\n", calls_h,
                                               "fn=f\n", calls_h, "fn=h\n1 15\ntotals: 18\n")));
  EXPECT_THAT(Rows(profile, 0), ElementsAre(" ??? f 2 12", " ??? h 15 15", " ??? g 1 6"));
  ASSERT_EQ(profile.parts[0].calls.size(), 2U);
  EXPECT_EQ(profile.parts[0].calls[0].count, 2U);
}

TEST(Callgrind, CountsLinesAcrossManyReads) {
  std::string text = "events: Ir\nfn=f\n";
  for (int i = 0; i < 40'000; ++i) text += i % 2 == 0 ? "+1 3\r\n" : "jump=1 +2\n";
  EXPECT_THAT(Ok(ReadCosts(text + "totals: 60000\n")).totals, ElementsAre(60'000));
  EXPECT_EQ(LocationOf(ReadCosts(text + "1 x\n").status()).line, 40'003U);
}

TEST(Callgrind, RandomLinesOfEveryShapeAddUp) {
  std::mt19937_64 random(9);
  const auto pick = [&](const std::vector<const char*>& texts) {
    return texts[random() % texts.size()];
  };
  std::string names;
  for (const char* position : {" line", " instr", " bb"}) {
    names += position;
    std::string text = Cat("positions:", names, "\nevents: A B\nfn=f\n");
    Costs totals(2);
    for (int line = 0; line < 3000; ++line) {
      for (auto left = std::ranges::count(names, ' '); left > 0; --left) {
        text +=
            Cat(pick({"*", "+3", "-12", "7", "0x4a0f"}), left > 1 ? pick({" ", " ", "  "}) : "");
      }
      for (size_t event = 0, events = random() % 3; event < events; ++event) {
        const uint64_t count = random() >> (20 + random() % 44);
        text += Cat(pick({" ", " ", " ", "\t"}), count);
        totals[event] += count;
      }
      text += pick({"\n", "\n", "\n", " \n", "\r\n"});
    }
    EXPECT_EQ(Ok(ReadCosts(Cat(text, "totals: ", totals[0], " ", totals[1], "\n"))).totals, totals);
  }
}

TEST(Callgrind, KeepsLineEndsInCommandsAndRegionNames) {
  const std::string text = absl::StrReplaceAll(
      kTwoParts, {{"./app one", "sh -c a=1\nversion: 9\n5 x"}, {"load: big", "two\nlines"}});
  const CostProfile profile = Ok(ReadCosts(text));
  EXPECT_EQ(profile.parts[0].command, "sh -c a=1\nversion: 9\n5 x");
  EXPECT_EQ(profile.parts[0].trigger, "Client Request: two\nlines");
}

TEST(Callgrind, TextThatLooksLikeAHeaderStaysText) {
  std::string many_lines;
  while (many_lines.size() < 5000) many_lines += "echo one more\n";
  for (const char* lines : {"part: x", "events: a a\nfn=g", "\nthread: -\npid: 1", "totals: 1"}) {
    const std::string text = Cat("sh\n", lines);
    const std::string costs = "\nevents: Ir\nfl=a.c\nfn=f\n1 7\nsummary: 7\n";
    const CostProfile profile = Ok(ReadCosts(Cat("cmd: ", text, costs)));
    EXPECT_EQ(profile.parts.at(0).command, text);
    EXPECT_THAT(profile.events, ElementsAre("Ir"));
    EXPECT_THAT(Ok(ReadCosts(Cat("cmd: ", many_lines, text, costs))).totals, ElementsAre(7));
    EXPECT_EQ(Ok(ReadCosts(Changed("load: big", text.c_str()))).parts.at(0).trigger,
              "Client Request: " + text);
  }
}

TEST(Callgrind, MergesCachegrindByTheNamesOfEvents) {
  const CostProfile profile = Ok(ReadCallgrind(
      {OwnBytes("cmd: x\nevents: Bc Dr Ir \nfl=a.c\nfn=f\n1 2 . 100\nsummary: 2 0 100\n"),
       OwnBytes(kTwoParts), OwnBytes("cmd: x\nevents: Ir\nsummary: 0\n")}));
  EXPECT_THAT(profile.events, ElementsAre("Bc", "Dr", "Ir"));
  EXPECT_THAT(profile.totals, ElementsAre(2, 5, 166));
  EXPECT_EQ(profile.parts.size(), 4U);
  EXPECT_TRUE(HasCode(profile.diagnostics, "mixed_events"));
}

TEST(Callgrind, NamesTheLineOfEachKindOfDamage) {
  const std::vector<std::tuple<std::string, uint64_t, std::string>> cases = {
      {Changed("totals: 50", "totals: 51"), 42, "given as 51, but the costs add up to 50"},
      {Changed("0x10 3 5 1", "0x10 3 5 1 1"), 17, "at most 2 counts"},
      {Changed("0x10 3 5 1", "0x10 3 -5"), 17, "whole number"},
      {Changed("0x10 3 5 1", "0x10 3 18446744073709551616"), 17, "64 bits"},
      {Changed("0x10 3 5 1", "0x10 3 18446744073709551615"), 19, "64 bits"},
      {Changed("fe=(1)", "fe=(9)"), 23, "(9) has not been defined"},
      {Changed("fe=(1)", "what is this"), 23, "not of the Callgrind format"},
      {Changed("fn=(1) (below main)", ""), 17, "no 'fn=' line"},
      {Changed("* * 30 4", "fn=x"), 22, "cost of the call"},
      {Changed("events: Ir Dr", ""), 14, "no 'events:' line"},
      {Changed("events: Ir Dr", "events: Ir Ir"), 11, "Ir twice"},
      {Changed("version: 1", "version: 2"), 2, "version 1"},
      {Changed("totals: 50 5", ""), 44, "cut off"},
      {Changed("Program termination", "Client Request: b"), 50, "end of the program"},
  };
  for (const auto& [text, line, words] : cases) {
    const auto profile = ReadCosts(text);
    EXPECT_TRUE(Fails(profile, StatusCode::kDataLoss, "a.out", words));
    EXPECT_EQ(LocationOf(profile.status()).line, line) << words;
  }
  EXPECT_TRUE(Fails(ReadCosts(Changed("\n", "\r")), StatusCode::kDataLoss, "CR alone"));
  EXPECT_TRUE(Fails(ReadCosts("hello\n"), StatusCode::kDataLoss, "not Callgrind"));
  EXPECT_TRUE(Fails(ReadCosts(kTwoParts, {.limits = {.label_bytes = 30}}),
                    StatusCode::kResourceExhausted, "label_bytes"));
}

TEST(Callgrind, NoCutPassesForWhole) {
  const std::string whole = kTwoParts;
  for (size_t size = 0; size + 1 < whole.size(); ++size) {
    const auto profile = ReadCosts(whole.substr(0, size));
    if (profile.ok()) {
      EXPECT_TRUE(HasCode(profile->diagnostics, "unfinished_process")) << size;
    } else if (size > whole.find('\n')) {
      EXPECT_TRUE(Fails(profile, StatusCode::kDataLoss, "cut off")) << size;
    }
  }
}

TEST(Callgrind, RecoversWholePartsOrElseWhatThereIs) {
  const std::string whole = kTwoParts;
  const CostProfile most = Ok(ReadCosts(whole.substr(0, whole.rfind("totals")), {.recover = true}));
  EXPECT_THAT(most.totals, ElementsAre(50, 5));
  EXPECT_TRUE(most.is_partial);
  const CostProfile some = Ok(ReadCosts(whole.substr(0, whole.find("fl=(2)")), {.recover = true}));
  EXPECT_THAT(some.totals, ElementsAre(12, 1));
  EXPECT_TRUE(HasCode(some.diagnostics, "damaged_file"));
}

TEST(Callgrind, KnowsFoldersByContentAndSkipsBadFiles) {
  const auto scratch = test::Scratch();
  const std::filesystem::path& folder = scratch.path();
  ASSERT_OK(WriteFile(folder / "callgrind.out.1", "==1== a log\n"));
  EXPECT_FALSE(IsCallgrindOutput(folder));
  EXPECT_TRUE(Fails(ReadCallgrind({folder}), StatusCode::kFailedPrecondition, "holds no"));

  ASSERT_OK(WriteFile(folder / "good.txt", kTwoParts));
  ASSERT_OK(WriteFile(folder / "bad", Changed("totals: 16", "")));
  EXPECT_TRUE(IsCallgrindOutput(folder));
  const CostProfile profile = Ok(ReadCallgrind({folder}));
  EXPECT_THAT(profile.totals, ElementsAre(66, 5));
  EXPECT_TRUE(profile.is_partial);
  EXPECT_THAT(profile.diagnostics.at(0).message, testing::HasSubstr("bad: line"));
}

TEST(Callgrind, RefusesARecordThatIsNewerOrLeavesItsFolder) {
  const auto scratch = test::Scratch();
  const auto read = [&](const std::string& record) {
    EXPECT_OK(WriteFile(scratch.path() / "valgrind-run.json", record));
    return ReadCallgrind({scratch.path()});
  };
  EXPECT_TRUE(Fails(read(R"({"format_version": 2})"), StatusCode::kFailedPrecondition, "newer"));
  EXPECT_TRUE(Fails(read(R"({"format_version": 1, "command": [], "valgrind": "", "flags": [],
      "variables": [], "architecture": "", "cpu": "", "libc": "", "repeats": 1, "unstable": [],
      "profiles": ["../x"], "other_files": [], "diagnostics": []})"),
                    StatusCode::kDataLoss, "plain file names"));
}

TEST(Callgrind, RandomDamageGivesAnErrorOrAResultThatAddsUp) {
  std::mt19937 random(5);
  const std::string_view bytes = "0123456789 \n()=:'x*";
  int readable = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string text = kTwoParts;
    for (int edit = 0; edit < 3; ++edit)
      text[random() % text.size()] = bytes[random() % bytes.size()];
    const auto profile = ReadCosts(text, {.recover = true});
    if (!profile.ok()) continue;
    ++readable;
    EXPECT_EQ(Ok(EstimateCallTree(*profile)).InclusiveCosts()[0], profile->totals[0]) << text;
    EXPECT_OK(Describe(*profile));
    if (profile->totals[0] > 0) {
      EXPECT_OK(CompareCosts(*profile, *profile));
    }
  }
  EXPECT_GT(readable, 500);
}

}  // namespace
}  // namespace perfkit
