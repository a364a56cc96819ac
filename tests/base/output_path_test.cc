#include <fcntl.h>

#include "base/io/descriptor.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/config.h"
#include "perfkit/process/process.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

class OpenLog : public testing::Test {
 protected:
  OpenLog() { EXPECT_OK(WriteFully(log.get(), "old,", "log")); }

  TemporaryFolder scratch = Scratch();
  std::filesystem::path path = scratch.path() / "log";
  Descriptor log = Ok(Descriptor::Open(path, O_WRONLY | O_CREAT));
  std::string name = Cat("/dev/fd/", log.get());
};

TEST_F(OpenLog, AFileWrittenToItsDescriptorFollowsWhatIsThere) {
  ASSERT_OK(WriteFile(name, "new,"));
  ASSERT_OK(WriteFully(log.get(), "last", "log"));
  EXPECT_EQ(Ok(ReadFile(path)), "old,new,last");
}

TEST_F(OpenLog, AFolderThatIsMerelyCalledFdHoldsOrdinaryFiles) {
  const std::filesystem::path file = scratch.path() / "fd" / Cat(log.get());
  ASSERT_OK(CreateFolders(file.parent_path()));
  for (const char* text : {"first", "second"}) ASSERT_OK(WriteFile(file, text));
  EXPECT_EQ(Ok(ReadFile(file)), "second");
}

#if PERFKIT_HAS_DRIVERS
TEST_F(OpenLog, AProgramsOutputFollowsWhatIsThere) {
  ASSERT_OK(RunProcess({.arguments = {"printf", "new"}},
                       {.out = {.kind = ProcessOutput::Kind::kFile, .file = name}}));
  EXPECT_EQ(Ok(ReadFile(path)), "old,new");
}
#endif

}  // namespace
}  // namespace perfkit::test
