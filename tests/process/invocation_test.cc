#include "perfkit/process/invocation.h"

#include <random>

#include "perfkit/base/atomic_file.h"
#include "perfkit/process/process.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;
using test::Fails;
using test::Ok;

TEST(Environment, PrependsToListsWithoutLeavingAnEmptyEntry) {
  Environment environment;
  environment.Prepend("PATH", "/a");
  environment.Prepend("PATH", "/b");
  EXPECT_EQ(environment.Get("PATH"), "/b:/a");
  environment.Remove("PATH");
  EXPECT_EQ(environment.Get("PATH"), std::nullopt);
  EXPECT_EQ(Environment::ReadCurrent().Get("PATH"), std::getenv("PATH"));
}

TEST(FindProgram, TakesTheFirstExecutableFile) {
  const auto scratch = test::Scratch();
  const fs::path& root = scratch.path();
  ASSERT_OK(CreateFolders(root / "a/tool"));
  for (const char* folder : {"b", "c", "d"}) {
    ASSERT_OK(CreateFolders(root / folder));
    ASSERT_OK(WriteFile(root / folder / "tool", ""));
    if (*folder != 'b') fs::permissions(root / folder / "tool", fs::perms::owner_all);
  }
  Environment environment;
  environment.Set("PATH", "a:b:c:d");
  EXPECT_EQ(Ok(FindProgram("tool", environment, root)), root / "c/tool");
  EXPECT_EQ(Ok(FindProgram("d/tool", environment, root)), root / "d/tool");
  fs::create_symlink("tool", root / "d/alias");
  EXPECT_EQ(Ok(FindProgram("alias", environment, root)), root / "d/alias");
  EXPECT_TRUE(Fails(FindProgram("b/tool", environment, root), StatusCode::kFailedPrecondition,
                    "not an executable"));
  EXPECT_TRUE(Fails(FindProgram("tool", {}, root / "c"), StatusCode::kNotFound, "write ./tool"));
}

TEST(ShellForm, ShowsOnlyWhatDiffers) {
  Environment inherited;
  inherited.Set("HOME", "/home/somebody");
  inherited.Set("X", "1");
  Invocation invocation{{"make", "a b"}, inherited, "/src"};
  invocation.environment.Set("CC", "cc -O2");
  EXPECT_EQ(ShellForm(invocation, inherited), "cd /src && CC='cc -O2' make 'a b'");
  invocation.environment.Remove("X");
  EXPECT_EQ(ShellForm(invocation, inherited), "cd /src && env -u X CC='cc -O2' make 'a b'");
  EXPECT_EQ(ShellForm({{"true"}}, inherited), "env -i true");
}

TEST(ShellForm, RandomWordsSurviveAShell) {
  std::mt19937 random(1);
  Invocation invocation{{"printf", "%s\\0"}};
  std::string expected;
  for (int i = 0; i < 300; ++i) {
    std::string word(random() % 6, ' ');
    for (char& byte : word) byte = static_cast<char>(1 + random() % (i % 2 == 0 ? 127 : 255));
    invocation.arguments.push_back(word);
    expected += word + '\0';
  }
  EXPECT_EQ(Ok(CaptureOutput(invocation)), expected);
  EXPECT_EQ(Ok(CaptureOutput({{"sh", "-c", ShellForm(invocation.arguments)}})), expected);
}

}  // namespace
}  // namespace perfkit
