#include "base/io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/io/descriptor.h"
#include "base/io/line_reader.h"
#include "perfkit/base/atomic_file.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;
using testing::ElementsAre;

TEST(AtomicFile, AppearsOnlyOnCommitAndLeavesNothingElse) {
  const auto scratch = Scratch();
  const fs::path path = scratch.path() / "out";
  ASSERT_OK(WriteFile(path, "old"));
  ASSERT_OK(Ok(AtomicFile::Create(path))->Write("abandoned"));
  const auto file = Ok(AtomicFile::Create(path, Durability::kPowerLoss));
  ASSERT_OK(file->Write("new"));
  EXPECT_EQ(Ok(ReadFile(path)), "old");
  ASSERT_OK(file->Commit());
  EXPECT_EQ(Ok(ReadFile(path)), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(AtomicFile, FollowsLinksAndKeepsPermissions) {
  const auto scratch = Scratch();
  const fs::path real = scratch.path() / std::string(255, 'n');
  ASSERT_OK(WriteFile(real, "old"));
  fs::permissions(real, fs::perms::owner_all);
  fs::create_symlink(real.filename(), scratch.path() / "link");
  ASSERT_OK(WriteFile(scratch.path() / "link", "new"));
  EXPECT_EQ(Ok(ReadFile(real)), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_all);
}

TEST(AtomicFile, ReportsAFullDiskAndAMissingFolder) {
  EXPECT_TRUE(
      Fails(WriteFile("/dev/full", "x"), StatusCode::kResourceExhausted, "/dev/full", "No space"));
  EXPECT_TRUE(Fails(WriteFile("/no/such/file", "x"), StatusCode::kNotFound, "/no/such/file"));
}

TEST(FileSource, ShrinkingIsAnError) {
  const auto scratch = Scratch();
  ASSERT_OK(WriteFile(scratch.path() / "in", std::string(10'000, 'x')));
  const SharedSource source = Ok(OpenFile(scratch.path() / "in"));
  fs::resize_file(scratch.path() / "in", 100);
  EXPECT_TRUE(Fails(ReadAll(*source), StatusCode::kDataLoss, "offset 100", "shrank"));
}

TEST(FileSource, WaitingOnAPipeCanBeCancelled) {
  const auto scratch = Scratch();
  ASSERT_EQ(mkfifo((scratch.path() / "pipe").c_str(), 0600), 0);
  const ReadOptions options;
  options.monitor.cancel.Cancel();
  EXPECT_TRUE(Fails(OpenFile(scratch.path() / "pipe", options), StatusCode::kCancelled));
}

TEST(DescriptorSink, ClosedPipeIsAnErrorAndNoSignal) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
  close(ends[0]);
  const Descriptor writer(ends[1]);
  EXPECT_TRUE(
      Fails(DescriptorSink(writer.get(), "out").Write("x"), StatusCode::kAborted, "closed"));
}

absl::StatusOr<std::vector<std::string>> Lines(std::string text, const ReadOptions& options = {}) {
  const SharedSource source = OwnBytes(std::move(text), "text");
  LineReader reader(*source, options);
  std::vector<std::string> lines;
  while (reader.Next())
    lines.push_back(std::string(reader.line()) + (reader.is_unterminated() ? "…" : ""));
  if (!reader.status().ok()) return reader.status();
  return lines;
}

TEST(LineReader, TakesTextAsPeopleSaveIt) {
  EXPECT_THAT(Ok(Lines("\xEF\xBB\xBFone\r\n\ntwo\nthree")),
              ElementsAre("one", "", "two", "three…"));
  EXPECT_THAT(Ok(Lines("")), ElementsAre());
  EXPECT_TRUE(Fails(Lines("\xFF\xFEz"), StatusCode::kDataLoss, "UTF-16"));
}

TEST(LineReader, TakesLongLinesUpToTheLimit) {
  const std::string long_line(700'000, 'x');
  EXPECT_TRUE(Ok(Lines("a\n" + long_line + "\nb\n")) ==
              (std::vector<std::string>{"a", long_line, "b"}));
  EXPECT_TRUE(Fails(Lines("a\n" + long_line, {.limits = {.line_bytes = 500'000}}),
                    StatusCode::kResourceExhausted, "line 2", "line_bytes"));
}

}  // namespace
}  // namespace perfkit::test
