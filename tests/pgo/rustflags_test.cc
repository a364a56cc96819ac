#include "record/cargo/rustflags.h"

#include "perfkit/base/atomic_file.h"
#include "record/cargo/config.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::cargo {
namespace {

using test::Ok;

TEST(RustflagsTest, EvaluatesCfgExpressions) {
  constexpr std::string_view kFacts = "unix\ntarget_arch=\"x86_64\"\n";
  for (const char* key : {"cfg(unix)", "cfg(all())", R"(cfg( target_arch = "x86_64" ))",
                          "cfg(any(windows, all(unix, not(test)),))"}) {
    EXPECT_TRUE(MatchesCfg(key, kFacts)) << key;
  }
  for (const char* key : {"cfg(windows)", "cfg(any())", R"(cfg(all(unix, target_arch = "arm")))",
                          "cfg(not(unix))", "cfg(", ""}) {
    EXPECT_FALSE(MatchesCfg(key, kFacts)) << key;
  }
}

TEST(CargoConfigTest, ArgumentsBeatVariablesWhichBeatFiles) {
  const TemporaryFolder scratch = test::Scratch();
  const Config::Key key = {"build", "rustc-wrapper"};
  ASSERT_OK(CreateFolders(scratch.path() / ".cargo"));
  ASSERT_OK(WriteFile(scratch.path() / ".cargo/config.toml", "build.rustc-wrapper = 'bin/file'"));
  const std::filesystem::path inner = scratch.path() / "inner";
  Environment environment;
  EXPECT_EQ(Ok(Config::Load(inner, environment)).Program(key),
            (Ok(AbsolutePath(scratch.path())) / "bin/file").native());
  environment.Set("CARGO_BUILD_RUSTC_WRAPPER", "variable");
  EXPECT_EQ(Ok(Config::Load(inner, environment)).Program(key), "variable");
  EXPECT_EQ(Ok(Config::Load(inner, environment, {"build.rustc-wrapper='word'"})).Text(key), "word");
}

}  // namespace
}  // namespace perfkit::cargo
