// The pipeline through its C++ interface. tests/e2e/ drives it through recipes.

#include "perfkit/pgo/pipeline.h"

#include "perfkit/base/atomic_file.h"
#include "perfkit/storage/open_store.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit {
namespace {

using test::Ok;
using testing::HasSubstr;

TEST(PipelineTest, RunsARecipeMadeInCodeWithTheCallersStoreAndLog) {
  REQUIRE_TOOL("clang-22");
  const TemporaryFolder scratch = test::Scratch();
  ASSERT_OK(
      WriteFile(scratch.path() / "a.c", "int main(int count, char** words) { return count > 1; }"));
  const Recipe recipe{.name = "tiny",
                      .preset = RecipePreset::kClang,
                      .variables = {{"version", "1.2.3"}},
                      .compiler = "clang-22",
                      .build = {{.run = {"{compiler}", "{flags}", "a.c", "-o", "{program}"}}},
                      .program = "{out}/tiny",
                      .train = {{.run = {{.run = {"{program}"}}}}},
                      .publish = RecipePublishing{.store = "mine://"},
                      .base = scratch.path()};
  const std::shared_ptr<BlobStore> store = Ok(OpenBlobStore((scratch.path() / "store").native()));
  StringSink log;
  PipelineOptions options{.stages = {.train = true, .publish_profiles = true},
                          .environment = Environment::ReadCurrent(),
                          .open_store = [&](std::string_view) { return store; },
                          .log = &log,
                          .log_groups = LogGroups::kAzure};

  const PipelineResult result = Ok(RunPipeline(recipe, options));
  EXPECT_EQ(result.profiles.at(0).merge.file_count, 1U);
  EXPECT_TRUE(Ok(store->Exists("tiny-1.2.3-tiny.profdata.xz", {})));
  EXPECT_THAT(log.bytes(), HasSubstr("##[group]build optimized\n"));

  options.read.monitor.cancel.Cancel();
  EXPECT_TRUE(absl::IsCancelled(RunPipeline(recipe, options).status()));
}

}  // namespace
}  // namespace perfkit
