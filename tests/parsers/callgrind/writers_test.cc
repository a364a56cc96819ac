// What the format allows beyond what Valgrind writes. tests/e2e/test_callgrind_writers.py has real
// profilers.

#include "base/text/text.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/base/atomic_file.h"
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
using testing::IsEmpty;

// "file name self inclusive", in the first event.
std::vector<std::string> Rows(const std::string& text) {
  const CostProfile profile = Ok(ReadCosts(text));
  EXPECT_THAT(profile.diagnostics, IsEmpty()) << text;
  std::vector<std::string> rows;
  const CostSummary summary = SummarizeCosts(profile);
  for (const CostSummary::Function& row : summary.regions.at(0).functions) {
    rows.push_back(Cat(row.name.file, " ", row.name.name, " ", row.self[0], " ", row.inclusive[0]));
  }
  return rows;
}

constexpr const char* kOuter = "fl=a.py\nfn=outer\n1 3\ncfn=inner\ncalls=2 5\n2 4\n";
constexpr const char* kInner = "fn=inner\n5 4\n";

TEST(CallgrindWriters, HeadersAndTotalsComeAnywhereOrNotAtAll) {
  const std::string body = Cat(kOuter, kInner);
  for (const std::string& text : {
           Cat("events: T\n", body),
           Cat("events: Ir\n", body),
           Cat("events: T\n", body.substr(0, body.size() - 1)),
           Cat("events: T\ncmd: a.py\n", body),
           Cat("version: 1\ncmd: a.out\nevents: Ir\n", body, "summary: 9\n"),
           Cat("creator: mine\ncmd: a.out\npid: 0x1F\nevents: Ir\n", body),
           Cat("creator: mine\ndesc: Trigger: The end\nevents: T\n", body),
           Cat("event: S = T + 2 * U : sum\npositions:\nevents: T U\nevent: T : time\n", body),
           Cat("events: T\nsummary: 900\n", body),
           Cat("events: T\n", kOuter, "summary: 900\n", kInner),
           Cat("events: T\n", body, "summary: 900\ntotals: 7\n"),
           Cat("events: T\n", body, "totals: 7\nsummary: 900\n"),
           Cat("totals: 7\nevents: T\n", body),
           Cat(std::string(9000, '#'), "\nevents: T\n", body),
           Cat("part: 1\nevents: T\n", kOuter, "part: 2\nevents: T\n", kInner),
       }) {
    EXPECT_EQ(Rows(text).at(1), "a.py inner 4 4") << text;
    EXPECT_EQ(Ok(ReadCosts(text)).totals[0], 7U) << text;
  }
}

TEST(CallgrindWriters, EachPartHasItsOwnPositions) {
  EXPECT_THAT(Rows("positions: instr line\nevents: T\nfn=f\n0x10 1 3\nevents: T\nfn=g\n1 4 \n"),
              ElementsAre("??? f 3 3", "??? g 4 4"));
}

TEST(CallgrindWriters, NamesComeInAnyOrderOrNotAtAll) {
  EXPECT_THAT(Rows("events: T\nfl=(1) a\nfl=(0xA) b\nfn=(1) f\nfn=(2) g\n"
                   "fn=(1)\nfl=(1)\n1 3\ncfl=(10)\ncfn=(2)\ncalls=1 1\n# why\n1 4\n"
                   "fn=(2)\nfl=(10)\n1 4\n"),
              ElementsAre("a f 3 7", "b g 4 4"));
  EXPECT_THAT(Rows("events: T\n1 3\ncalls=1 1\n1 0\nob=(2)\nfl=\nfn=(8)\n1 4\n"),
              ElementsAre("??? ??? 3 3", " (8) 4 4"));
}

TEST(CallgrindWriters, OnlyCallgrindMarksRecursionWithAnApostrophe) {
  EXPECT_THAT(Rows("events: ns\nfn=<'pop' of 'list'>\n1 3\nfn=<'pop' of 'set'>\n1 4\n"),
              ElementsAre("??? <'pop' of 'list'> 3 3", "??? <'pop' of 'set'> 4 4"));
}

TEST(CallgrindWriters, WhatAFileSaysOfItselfIsStillChecked) {
  const auto fails = [](const std::string& text, const char* words) {
    return Fails(ReadCosts(text), StatusCode::kDataLoss, words);
  };
  EXPECT_TRUE(fails(Cat("events: T\n", kOuter, "totals: 7\n"), "add up to 3"));
  EXPECT_TRUE(fails(Cat("totals: 7\nevents: T\n", kOuter), "add up to 3"));
  EXPECT_TRUE(fails("events: T\n", "cut off"));
  EXPECT_TRUE(fails("version: 1\revents: T\rfn=f\r1 3\r", "CR alone"));
  EXPECT_TRUE(fails("events: T\nfn=f\ncfn=g\ncalls=1 1\n", "cut off"));
  EXPECT_TRUE(fails(Cat("creator: xdebug 3.2.0\nevents: T\n", kOuter), "cut off"));
}

TEST(CallgrindWriters, NoCutOfCachegrindsFilePassesForWhole) {
  for (const char* caches : {"", "desc: I1 cache: 32768 B\n"}) {
    const std::string whole =
        Cat(caches, "cmd: ./a\nevents: Ir Dr\nfl=a\nfn=f\n1 30 12\nsummary: 30 12");
    EXPECT_OK(ReadCosts(whole));
    for (size_t size = 0; size < whole.size(); ++size) {
      EXPECT_TRUE(Fails(ReadCosts(whole.substr(0, size)), StatusCode::kDataLoss)) << size;
    }
  }
}

TEST(CallgrindWriters, ADifferenceIsCalledOne) {
  for (const char* counts : {"-5 1", "1 -5"}) {
    const auto profile = ReadCosts(Cat("cmd: a; b\nevents: Ir Dr\nfn=f\n1 2 2\n-1 ", counts, "\n"));
    EXPECT_TRUE(Fails(profile, StatusCode::kFailedPrecondition, "a difference of two profiles"));
    EXPECT_EQ(LocationOf(profile.status()).line, 5U);
  }
}

class CallgrindFolder : public testing::Test {
 protected:
  void Put(const char* name, const std::string& text) const {
    ASSERT_OK(WriteFile(*this / name, text));
  }
  std::filesystem::path operator/(const char* name) const { return scratch_.path() / name; }
  CostProfile Read() const { return Ok(ReadCallgrind({scratch_.path()})); }

  static std::string Dump(const char* trigger) {
    return Cat("creator: callgrind-3.19.0\npid: 7\npart: 1\ndesc: Trigger: ", trigger,
               "\npositions: line\nevents: Ir\nfn=f\n1 5\ntotals: 5\n");
  }

  TemporaryFolder scratch_ = test::Scratch();
};

TEST_F(CallgrindFolder, AnEmptyProfileIsMissedAndOtherEmptyFilesAreNot) {
  Put("cost-7.txt", Dump("Program termination"));
  for (const char* name : {".keep", "valgrind.7.log", "cost-.txt", "callgrind.out.9"})
    Put(name, "");
  Put("callgrind.out.9-01", Dump("Program termination"));
  EXPECT_THAT(Read().diagnostics, IsEmpty());

  for (const auto& [name, text] : std::vector<std::pair<const char*, std::string>>{
           {"callgrind.out.8", ""},
           {"cachegrind.out.8", ""},
           {"cost-123.txt", ""},
           {"cost-123.txt", "# callg"},
           {"cost-123.txt", std::string(4096, '\0')}}) {
    Put(name, text);
    const CostProfile profile = Read();
    EXPECT_TRUE(profile.is_partial && HasCode(profile.diagnostics, "skipped_file")) << name;
    std::filesystem::remove(*this / name);
  }
}

TEST_F(CallgrindFolder, OneDumpIsWholeOnlyIfItIsAskedFor) {
  Put("callgrind.out.7.1", Dump("Client Request: load"));
  EXPECT_THAT(Ok(ReadCallgrind({*this / "callgrind.out.7.1"})).diagnostics, IsEmpty());
  EXPECT_TRUE(HasCode(Read().diagnostics, "unfinished_process"));
}

}  // namespace
}  // namespace perfkit
