// What only a host of the library can bring about. tests/e2e/test_pgo_inputs.py has the rest.

#include "pgo/archive/archive.h"

#include <clocale>

#include "perfkit/base/atomic_file.h"
#include "perfkit/process/process.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::pgo {
namespace {

using test::Ok;

// GNU tar's pax archive of one file for each name.
SharedSource ArchiveOf(const std::vector<std::string>& names) {
  const TemporaryFolder files = test::Scratch();
  Invocation tar{.arguments = {"tar", "--format=posix", "-cf", "all.tar"},
                 .working_directory = files.path()};
  for (const std::string& name : names) {
    EXPECT_OK(WriteFile(files.path() / name, "text"));
    tar.arguments.push_back(name);
  }
  EXPECT_OK(CheckOutcome(Ok(RunProcess(tar)), "tar"));
  return OwnBytes(Ok(ReadFile(files.path() / "all.tar")), "all.tar");
}

TEST(ArchiveTest, StopsWhenCancelled) {
  REQUIRE_TOOL("tar");
  const TemporaryFolder folder = test::Scratch();
  ReadOptions options;
  options.monitor.on_progress = [&](const Progress&) { options.monitor.cancel.Cancel(); };
  EXPECT_TRUE(absl::IsCancelled(UnpackArchive(ArchiveOf({"a", "b"}), folder.path(), options)));
  EXPECT_TRUE(Exists(folder.path() / "a"));
  EXPECT_FALSE(Exists(folder.path() / "b"));
}

TEST(ArchiveTest, KeepsTheBytesOfNamesAndTheHostsLocale) {
  REQUIRE_TOOL("tar");
  const locale_t utf8 = newlocale(LC_ALL_MASK, "C.UTF-8", nullptr);
  if (utf8 == nullptr) GTEST_SKIP() << "there is no locale C.UTF-8";
  const TemporaryFolder folder = test::Scratch();
  const std::string decomposed = "cafe\xCC\x81";
  const SharedSource archive = ArchiveOf({decomposed});

  const locale_t before = uselocale(utf8);
  EXPECT_OK(UnpackArchive(archive, folder.path(), {}));
  EXPECT_EQ(uselocale(before), utf8);
  freelocale(utf8);
  EXPECT_TRUE(Exists(folder.path() / decomposed));
}

}  // namespace
}  // namespace perfkit::pgo
