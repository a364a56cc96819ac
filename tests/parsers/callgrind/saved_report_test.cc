#include "absl/strings/str_replace.h"
#include "base/text/text.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/base/atomic_file.h"
#include "support/costs.h"
#include "support/environment.h"

namespace perfkit {
namespace {

using absl::StatusCode;
using test::Fails;
using test::Ok;
using test::ReadCosts;

constexpr const char* kProfile = R"(creator: callgrind-3.19.0
pid: 7
cmd: ./app
part: 1
desc: I1 cache: 32768 B
desc: Trigger: Client Request: load
positions: line
events: Ir Dr
ob=app
fl=a.c
fn=main
1 3 1
cfn=f
calls=2 1
1 40 8
fn=f
1 40 8
totals: 43 9

part: 2
desc: Trigger: Program termination
positions: line
events: Ir Dr
fn=f
1 18446744073709551000
totals: 18446744073709551000
)";

std::string JsonOf(const CostProfile& profile) {
  StringSink json;
  EXPECT_OK(WriteCostsJson(profile, json));
  return json.bytes();
}

std::string Changed(const char* from, const char* to) {
  return absl::StrReplaceAll(JsonOf(Ok(ReadCosts(kProfile))), {{from, to}});
}

TEST(SavedReport, KeepsEverything) {
  CostProfile profile = Ok(ReadCosts(kProfile));
  profile.run = {.command = {"./app"}, .repeats = 2, .repeated_totals = {{"load", "Ir", {43, 44}}}};
  profile.diagnostics = {{"skipped_file", "b.out is left out"}};
  const std::string json = JsonOf(profile);
  EXPECT_TRUE(IsCallgrindOutput(BorrowBytes(json)));
  const CostProfile read = Ok(ReadCosts(json));
  EXPECT_EQ(JsonOf(read), json);
  EXPECT_EQ(read.run, profile.run);
  EXPECT_EQ(read.parts.at(0).caches, "I1 cache 32768 B");
  EXPECT_TRUE(read.is_partial);
}

TEST(SavedReport, KeepsTheOrderOfEventsWithOrWithoutTheirList) {
  for (const std::string& json : {Changed(R"("events":["Ir","Dr"],)", ""),
                                  Changed(R"({"format_version")", R"({"Dr":0,"format_version")")}) {
    EXPECT_THAT(Ok(ReadCosts(json)).events, testing::ElementsAre("Ir", "Dr"));
  }
}

TEST(SavedReport, RefusesWhatDoesNotAddUpEvenToRecover) {
  const std::string whole = JsonOf(Ok(ReadCosts(kProfile)));
  const std::vector<std::pair<std::string, const char*>> cases = {
      {Changed(R"("self":{"Ir":3,)", R"("self":{"Ir":4,)"), "parts[0].totals must be the sum"},
      {Changed("18446744073709551043", "1"), "totals must be the sum of the parts"},
      {Changed(R"("callee":1)", R"("callee":2)"), "parts[0].calls[0] must be a call"},
      {Changed(R"(["Ir","Dr"])", R"(["Ir","Ir"])"), "events must be"},
      {Changed(R"("diagnostics")", R"("gone")"), "diagnostics is missing"},
      {Changed(R"("parts")", R"("gone")"), "not what `valgrind report --json` prints"},
      {whole.substr(0, whole.size() / 2), "not JSON"},
  };
  for (const auto& [json, words] : cases) {
    EXPECT_TRUE(Fails(ReadCosts(json, {.recover = true}), StatusCode::kDataLoss, words));
  }
}

TEST(SavedReport, IsNotAddedToTheProfilesBesideIt) {
  const auto scratch = test::Scratch();
  const CostProfile profile = Ok(ReadCosts(kProfile));
  ASSERT_OK(WriteFile(scratch.path() / "a.out", kProfile));
  ASSERT_OK(WriteFile(scratch.path() / "a.json", JsonOf(profile)));
  const CostProfile read = Ok(ReadCallgrind({scratch.path()}));
  EXPECT_EQ(read.totals, profile.totals);
  EXPECT_THAT(read.diagnostics, testing::IsEmpty());
}

}  // namespace
}  // namespace perfkit
