#include "render/page.h"

#include "support/status.h"

namespace perfkit::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;

TEST(Page, ScriptsAndStylesCannotEndTheElementThatHoldsThem) {
  ASSERT_FALSE(Assets().empty());
  for (const auto& [name, text] : Assets()) {
    if (!name.ends_with(".js") && !name.ends_with(".css")) continue;
    EXPECT_THAT(std::string(text), Not(AnyOf(HasSubstr("]]>"), HasSubstr("</script"),
                                             HasSubstr("</style"), HasSubstr("<!--"))))
        << name;
  }
}

TEST(Page, ASlotLeftEmptyIsAnError) {
  StringSink sink;
  EXPECT_TRUE(Fails(WritePage("schedule.html", {{"title", "x"}}, sink), absl::StatusCode::kInternal,
                    "data"));
}

}  // namespace
}  // namespace perfkit::test
