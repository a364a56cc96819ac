#include "perfkit/pgo/merge.h"

#include <thread>

#include "base/io/files.h"
#include "base/text/text.h"
#include "perfkit/base/atomic_file.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

constexpr size_t kFiles = 40;

TEST(MergeBoltProfiles, AddsUpTheSumsOfAllThreads) {
  MergeInputs inputs;
  for (size_t file = 0; file < kFiles; ++file) {
    inputs.sources.push_back(OwnBytes(Cat("1 f ", file % 2, " 1 g 0 0 1\n1 main 0 1 f 0 1 3\n")));
  }
  StringSink merged;
  ASSERT_OK(MergeBoltProfiles(inputs, merged, {.read = {.threads = 4}}));
  EXPECT_EQ(merged.bytes(), "1 f 0 1 g 0 0 20\n1 f 1 1 g 0 0 20\n1 main 0 1 f 0 40 120\n");
}

TEST(MergeBoltProfiles, ThreadsThatAddToOneFileTakeTurns) {
  const TemporaryFolder folder = Ok(TemporaryFolder::CreateIn(testing::TempDir()));
  const std::filesystem::path output = folder.path() / "all";
  const auto add_runs = [&](size_t thread) {
    for (size_t run = 0; run < 5; ++run) {
      const std::filesystem::path input = folder.path() / Cat("run-", thread, "-", run);
      ASSERT_OK(WriteFile(input, "1 main 0 1 f 0 0 1\n"));
      ASSERT_OK(MergeBoltProfiles({.paths = {output, input}}, output, {.delete_inputs = true}));
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (size_t thread = 0; thread < 4; ++thread) threads.emplace_back(add_runs, thread);
  }
  EXPECT_EQ(Ok(ReadFile(output)), "1 main 0 1 f 0 0 20\n");
  EXPECT_EQ(Ok(ListFiles(folder.path(), Depth::kRecursive)), std::vector{output});
}

TEST(MergePgoProfiles, GivesTheSameBytesOnAnyNumberOfThreads) {
  REQUIRE_TOOL("llvm-profdata-22");
  const SharedSource raw = Ok(OpenFile(SourcePath("tests/fuzz/corpus/profraw/clang-22.profraw")));
  const auto merged_with = [&](size_t threads) {
    const MergeOptions options{.tool = FindTool("llvm-profdata-22"), .read = {.threads = threads}};
    StringSink merged;
    const MergeInputs inputs{.sources = std::vector(kFiles, raw)};
    EXPECT_EQ(Ok(MergePgoProfiles(inputs, merged, options)).folded_count, kFiles);
    return merged.Take();
  };
  EXPECT_EQ(merged_with(4), merged_with(1));
}

}  // namespace
}  // namespace perfkit::test
