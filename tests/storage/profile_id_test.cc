#include "perfkit/storage/profile_id.h"

#include <random>

#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using Kind = Scenario::Kind;

TEST(ProfileId, KeysAreRustcPerfs) {
  ProfileId id{"1234",
               "syn-2.0.101",
               BuildProfile::kDocJson,
               {Kind::kIncrPatched, "Compiler new"},
               LegacyLayout{56}};
  EXPECT_EQ(Ok(KeyOf(id)),
            "self-profile/1234/syn-2.0.101/doc-json/incr-patched-Compiler new/"
            "self-profile-56.mm_profdata.sz");
  id.scenario = {Kind::kIncrFull};
  id.layout = TargetLayout{"aarch64-unknown-linux-gnu", CodegenBackend::kCranelift, 4};
  const std::string folder =
      "self-profile/1234/syn-2.0.101/aarch64-unknown-linux-gnu/cranelift/doc-json/incr-full/";
  EXPECT_EQ(Ok(KeyOf(id)), folder + "frontend_threads_4/self-profile.mm_profdata.sz");
  std::get<TargetLayout>(id.layout).frontend_threads.reset();
  EXPECT_EQ(Ok(KeyOf(id)), folder + "self-profile.mm_profdata.sz");
}

TEST(ProfileId, NamesAreReadInAnyCaseButAPatchKeepsItsOwn) {
  EXPECT_EQ(Ok(ParseBuildProfile("Doc-JSON")), BuildProfile::kDocJson);
  EXPECT_EQ(Ok(ParseCodegenBackend("LLVM")), CodegenBackend::kLlvm);
  EXPECT_EQ(Ok(ParseScenario("Incr-Unchanged")), Scenario{Kind::kIncrUnchanged});
  for (const char* text : {"incr-patched: Add fn", "incr-patched:Add fn", "incr-patched-Add fn"}) {
    EXPECT_EQ(NameOf(Ok(ParseScenario(text))), "incr-patched: Add fn");
  }
}

TEST(ProfileId, AWrongNameListsTheRightOnes) {
  EXPECT_TRUE(Fails(ParseBuildProfile("release"), StatusCode::kInvalidArgument, "debug, opt"));
  for (const char* text : {"", "incr", "incr-patched", "incr-patched: "}) {
    EXPECT_TRUE(Fails(ParseScenario(text), StatusCode::kInvalidArgument, "incr-patched: NAME"));
  }
}

TEST(ProfileId, NoPartCanReachAnotherFolder) {
  const ProfileId sound{"1", "b", BuildProfile::kOpt, {}, TargetLayout{.target = "t"}};
  for (const char* name : {"", ".", "..", "../..", "a/b", "/etc", "a\n"}) {
    ProfileId id = sound;
    id.artifact = name;
    EXPECT_TRUE(Fails(KeyOf(id), StatusCode::kInvalidArgument, "the artifact")) << name;
    id = sound;
    id.benchmark = name;
    EXPECT_TRUE(Fails(KeyOf(id), StatusCode::kInvalidArgument, "the benchmark")) << name;
    id = sound;
    id.layout = TargetLayout{.target = name};
    EXPECT_TRUE(Fails(KeyOf(id), StatusCode::kInvalidArgument, "the target")) << name;
  }
  ProfileId id = sound;
  id.scenario = {Kind::kIncrPatched, "x/../../y"};
  EXPECT_TRUE(Fails(KeyOf(id), StatusCode::kInvalidArgument, "the scenario", "slash"));
}

TEST(ProfileId, EveryKeyReadsBackAsItsId) {
  const std::vector<std::string> names = {"1",    "opt", "llvm", "a b", " é", "frontend_threads_1",
                                          "full", "a.b"};
  std::mt19937 random(11);
  const auto name = [&] { return names[random() % names.size()]; };
  for (int round = 0; round < 500; ++round) {
    ProfileId id{name(),
                 name(),
                 static_cast<BuildProfile>(random() % 6),
                 {static_cast<Kind>(random() % 4)},
                 LegacyLayout{random()}};
    if (id.scenario.kind == Kind::kIncrPatched) id.scenario.patch = name();
    if (random() % 3 != 0) {
      TargetLayout layout{name(), static_cast<CodegenBackend>(random() % 2)};
      if (random() % 2 == 0) layout.frontend_threads = random() % 64;
      id.layout = layout;
    }
    EXPECT_TRUE(ParseProfileKey(Ok(KeyOf(id))) == id) << Ok(KeyOf(id));
  }
}

TEST(ProfileId, OtherKeysAreNotProfiles) {
  for (const char* key : {"", "self-profile/1/b/opt/full/",
                          "self-profile/1/b/opt/full/self-profile-01.mm_profdata.sz",
                          "self-profile/1/b/OPT/full/self-profile-1.mm_profdata.sz",
                          "self-profile/1/b/opt/full/x/self-profile-1.mm_profdata.sz",
                          "self-profile/1/b/t/llvm/opt/full/other/self-profile.mm_profdata.sz",
                          "other/1/b/opt/full/self-profile-1.mm_profdata.sz"}) {
    EXPECT_FALSE(ParseProfileKey(key)) << key;
  }
}

}  // namespace
}  // namespace perfkit::test
