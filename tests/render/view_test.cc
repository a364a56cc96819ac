#include "perfkit/render/view.h"

#include <tuple>

#include "render/fixtures.h"

namespace perfkit::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

absl::StatusOr<RenderedView> Render(const ViewRequest& request) {
  return RenderView(MakeProfile(Codegen), request);
}

auto Headers(const RenderedView& view) {
  return std::tuple(view.file_name, view.content_type, view.is_download);
}

TEST(View, Crox) {
  const RenderedView view = Ok(Render(
      {.view = "crox", .options = {{"minimum_duration", "500"}, {"collapse_threads", "True"}}}));
  EXPECT_EQ(Headers(view), std::tuple("chrome_profiler.json", "application/json", true));
  EXPECT_THAT(view.bytes, StartsWith(R"([{"name":"codegen_module_optimize")"));
  EXPECT_THAT(view.bytes, HasSubstr(R"("tid":1,)"));
}

TEST(View, CroxSaysWhatItLeftOut) {
  const RenderedView view =
      Ok(Render({.view = "crox", .base = MakeProfile(Codegen), .options = {{"max_size", "0.3k"}}}));
  EXPECT_LE(view.bytes.size(), 300);
  ASSERT_EQ(view.diagnostics.size(), 2);
  EXPECT_EQ(view.diagnostics[0].code, "trace_trimmed");
  EXPECT_EQ(view.diagnostics[1].code, "base_unused");
}

TEST(View, FlameGraphIsDifferentialWithABase) {
  const RenderedView plain = Ok(Render({.view = "flamegraph", .title = "a & b"}));
  EXPECT_EQ(Headers(plain), std::tuple("flamegraph.svg", "image/svg+xml", false));
  EXPECT_THAT(plain.bytes, HasSubstr(">a &amp; b<"));
  EXPECT_THAT(plain.bytes, Not(HasSubstr(R"(id="legend")")));
  EXPECT_THAT(Ok(Render({.view = "flamegraph", .base = MakeProfile(InnerAndOuter)})).bytes,
              HasSubstr(R"(id="legend")"));
}

TEST(View, Schedule) {
  const RenderedView view = Ok(Render({.view = "codegen-schedule",
                                       .base = MakeProfile(Codegen),
                                       .options = {{"force_width", "500"}}}));
  EXPECT_EQ(Headers(view), std::tuple("schedule.html", "text/html; charset=utf-8", false));
  EXPECT_EQ(DataOf(view.bytes)["leastWidth"].Real(), 500e6);
  EXPECT_TRUE(DataOf(view.bytes)["base"].is_present());
}

TEST(View, AnErrorNamesWhatWasWrong) {
  constexpr auto kCode = absl::StatusCode::kInvalidArgument;
  EXPECT_TRUE(Fails(Render({.view = "pie"}), kCode, "'pie'", "codegen-schedule"));
  EXPECT_TRUE(Fails(Render({.view = "flamegraph", .options = {{"force_width", "1"}}}), kCode,
                    "'force_width'", "max_frames"));
  for (const char* name : {"minimum_duration", "collapse_threads", "max_size"}) {
    for (const std::string value : {"", "-1", "soon", "99999999999999999999"}) {
      EXPECT_TRUE(Fails(Render({.view = "crox", .options = {{name, value}}}), kCode, name,
                        "'" + value + "'"));
    }
  }
}

TEST(View, EveryViewCanBeCancelled) {
  for (const char* view : {"crox", "flamegraph", "codegen-schedule"}) {
    EXPECT_TRUE(
        Fails(Render({.view = view, .monitor = Cancelled()}), absl::StatusCode::kCancelled));
  }
}

}  // namespace
}  // namespace perfkit::test
