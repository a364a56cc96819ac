#include "perfkit/pgo/merge.h"

#include "base/text.h"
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
